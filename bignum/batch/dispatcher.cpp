#include "batch/dispatcher.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <lehmer/bignum/machine.hpp>

namespace lehmer::bignum {
namespace {

using Clock = Pace::Clock;

}  // namespace

Dispatcher::Dispatcher(fft::Runtime runtime, const fft::Design& design, const CarryStyle& style,
                       bool may_reside)
    : launcher_(std::move(runtime), design, style, may_reside), free_slots_(design.problem.batch) {
  std::iota(free_slots_.rbegin(), free_slots_.rend(), 0);
  thread_ = std::thread([this] { serve(); });
}

Dispatcher::~Dispatcher() {
  {
    const std::lock_guard lock(mutex_);
    is_closing_ = true;
  }
  errand_came_.notify_one();
  thread_.join();
}

std::optional<std::size_t> Dispatcher::take_slot() {
  const std::lock_guard lock(mutex_);
  if (has_had_fault_ || free_slots_.empty()) return std::nullopt;
  const std::size_t slot = free_slots_.back();
  free_slots_.pop_back();
  return slot;
}

void Dispatcher::free_slot(std::size_t slot) {
  const std::lock_guard lock(mutex_);
  free_slots_.push_back(slot);
}

void Dispatcher::run(Errand& errand) {
  std::unique_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  waiting_.push_back(&errand);
  under_way_.push_back(&errand);
  errand_came_.notify_one();
  errand.ended.wait(lock, [&] { return errand.is_over; });
  if (errand.error) std::rethrow_exception(errand.error);
}

// Keeps one flight queued behind the one that is running, so the device does not wait for the host.
void Dispatcher::serve() {
  try {
    Flight previous;
    Clock::time_point start;
    for (std::size_t number = 0; !previous.legs.empty() || await_errands(); ++number) {
      Flight flight = board(number);
      if (!flight.legs.empty()) launcher_.launch(flight);
      if (!previous.legs.empty()) {
        check(previous, Waiter::keeps_device_busy(flight.steps, previous.steps) && flight.steps > 1);
        if (previous.legs.front().errand->operation == Operation::square)
          pace_.observe(previous.steps, Clock::now() - start, previous.legs.size());
        disembark(previous);
      }
      start = Clock::now();
      previous = std::move(flight);
    }
  } catch (...) {
    give_up(std::current_exception());
  }
}

bool Dispatcher::await_errands() {
  std::unique_lock lock(mutex_);
  errand_came_.wait(lock, [this] { return is_closing_ || !waiting_.empty(); });
  return !is_closing_;
}

// The errand that has waited longest goes, and if it squares, so do all others that do.
Flight Dispatcher::board(std::size_t number) {
  const std::lock_guard lock(mutex_);
  Flight flight{.number = number};
  if (waiting_.empty()) return flight;
  const auto squares = [](const Errand* errand) { return errand->operation == Operation::square; };
  const auto rest = squares(waiting_.front())
                        ? std::stable_partition(waiting_.begin(), waiting_.end(), squares)
                        : waiting_.begin() + 1;
  const std::vector<Errand*> boarding(waiting_.begin(), rest);
  waiting_.erase(waiting_.begin(), rest);

  flight.is_resident = squares(boarding.front()) && launcher_.resides(boarding.size());
  std::uint64_t most =
      std::clamp<std::size_t>(pace_.steps(boarding.size()), launcher_.fewest_steps(flight.is_resident),
                              launcher_.most_steps(flight.is_resident));
  // A launch takes all its members one step on, so they have to leave together.
  if (!flight.is_resident)
    most = std::min(most, std::ranges::min(boarding, {}, &Errand::steps_left)->steps_left);
  for (Errand* errand : boarding) {
    const std::size_t steps = std::min(most, errand->steps_left);
    errand->steps_left -= steps;
    ++errand->flights_in_air;
    flight.legs.push_back(
        {errand, steps, !std::exchange(errand->has_started, true), errand->steps_left == 0});
    flight.steps = std::max(flight.steps, steps);
    if (errand->steps_left != 0) waiting_.push_back(errand);
  }
  return flight;
}

void Dispatcher::check(const Flight& flight, bool device_stays_busy) {
  const Report* report = nullptr;
  try {
    report = &launcher_.land(flight, device_stays_busy);
  } catch (const CheckFailure&) {
    for (const Leg& leg : flight.legs) leg.errand->error = std::current_exception();
  }
  for (std::size_t seat = 0; seat < flight.legs.size(); ++seat) {
    Errand& errand = *flight.legs[seat].errand;
    if (errand.error) continue;
    try {
      errand.chain.check_entry(report->record(flight.place(seat, 0)));
      for (std::size_t index = 1; index <= flight.legs[seat].steps; ++index)
        errand.chain.check_step(report->record(flight.place(seat, index)));
    } catch (const CheckFailure&) {
      errand.error = std::current_exception();
    }
  }
}

// A failed errand too ends only once its last flight has landed, which may still write to its slot.
void Dispatcher::disembark(const Flight& flight) {
  const std::lock_guard lock(mutex_);
  for (const Leg& leg : flight.legs) {
    Errand& errand = *leg.errand;
    if (errand.error) {
      has_had_fault_ = true;
      errand.steps_left = 0;
      std::erase(waiting_, &errand);
    }
    if (--errand.flights_in_air == 0 && errand.steps_left == 0) end(errand);
  }
}

void Dispatcher::give_up(const std::exception_ptr& error) {
  launcher_.abandon_flights();
  const std::lock_guard lock(mutex_);
  failure_ = error;
  has_had_fault_ = true;
  while (!under_way_.empty()) {
    under_way_.back()->error = error;
    end(*under_way_.back());
  }
}

void Dispatcher::end(Errand& errand) {
  std::erase(under_way_, &errand);
  errand.is_over = true;
  errand.ended.notify_one();
}

}  // namespace lehmer::bignum
