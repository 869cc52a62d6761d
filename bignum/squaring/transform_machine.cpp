#include "squaring/transform_machine.hpp"

#include <algorithm>
#include <utility>

#include "squaring/stored_words.hpp"

namespace lehmer::bignum {

using fft::translating_errors;
using Operation = fft::Spectrum::Operation;

namespace {

constexpr std::size_t most_steps_in_lockstep = 4095;

Runway make_runway(const fft::Runtime& runtime, const fft::Design& design) {
  return {runtime, (design.in_lockstep ? most_steps_in_lockstep : Report::most_launched_steps) + 1};
}

}  // namespace

fft::Runtime open_device(const fft::Device& device, const fft::Options& options) {
  const cl::Device handle(device.id, true);
  return {cl::CommandQueue(cl::Context(handle), handle), options};
}

TransformMachine::TransformMachine(std::uint32_t exponent, fft::Runtime runtime, const fft::Design& design)
    : layout_(exponent, 2 * design.problem.points),
      runtime_(std::move(runtime)),
      spectrum_(runtime_, design),
      tables_(layout_, spectrum_),
      origins_(runtime_.upload(tables_.origins())),
      columns_(runtime_, spectrum_, CarryStyle(layout_),
               runtime_.target().groups_may_wait && !design.in_lockstep),
      runways_{make_runway(runtime_, design), make_runway(runtime_, design)} {
  if (design.in_lockstep) lockstep_.emplace(runtime_, spectrum_, CarryStyle(layout_));
  const auto set = [&](std::string_view parameter, const auto& value) {
    columns_.set(parameter, value);
    if (lockstep_) lockstep_->set(parameter, value);
  };
  set("origins", origins_);
  if (takes_word_table_by_value(CarryStyle(layout_), runtime_.target())) {
    set("word_table", tables_.word_table());
  } else {
    word_table_ = runtime_.upload(tables_.word_table());
    set("word_table", word_table_);
  }
}

void TransformMachine::set(Register target, const mpz_class& value, std::uint64_t shift) {
  const StoredWords stored = store_words(value, shift, layout_, tables_.centre());
  translating_errors([&] {
    Stored& x = writable(target);
    x.tag = stored.tag;
    runtime_.queue().enqueueWriteBuffer(x.buffer, CL_TRUE, 0, register_bytes(), stored.words.data());
  });
}

Snapshot TransformMachine::snapshot(Register source) {
  const Stored& x = registers_.at(source);
  Words words(length());
  translating_errors(
      [&] { runtime_.queue().enqueueReadBuffer(x.buffer, CL_TRUE, 0, register_bytes(), words.data()); });
  return snapshot_of({std::move(words), x.tag}, layout_, tables_.centre());
}

// The checksum travels with the words, so whatever reads the copy next checks it.
void TransformMachine::copy(Register target, Register source) {
  const Stored& from = registers_.at(source);
  if (target == source) return;
  translating_errors([&] {
    Stored& to = writable(target);
    to.tag = from.tag;
    runtime_.queue().enqueueCopyBuffer(from.buffer, to.buffer, 0, 0, register_bytes());
  });
}

void TransformMachine::square(Register target, std::uint64_t times, std::uint8_t subtrahend) {
  Stored& x = registers_.at(target);
  if (times != 0) translating_errors([&] { run(x, nullptr, times, subtrahend); });
}

// Each product with the factor checks its spectrum.
void TransformMachine::prepare(Factor target, Register source) {
  const Stored& x = registers_.at(source);
  translating_errors([&] {
    if (!factors_.contains(target)) factors_[target] = {spectrum_.allocate_factor()};
    Stored& factor = factors_[target];
    factor.tag = x.tag;
    Report& report = runways_.front().report;
    report.clear(1);
    columns_.use_register(x.buffer);
    columns_.enter({report, 0});
    spectrum_.enqueue(Operation::prepare, factor.buffer);
    report.request();
    Chain chain(layout_, x.tag);
    verify({.runway = runways_.data(), .enters = true}, chain, false);
  });
}

void TransformMachine::multiply(Register target, Factor factor) {
  translating_errors([&] { run(registers_.at(target), &factors_.at(factor), 1, 0); });
}

std::string TransformMachine::plan() const {
  return to_string(spectrum_.passes()) + (lockstep_          ? ", in lockstep"
                                          : columns_.waits() ? ""
                                                             : ", no waiting");
}

TransformMachine::Stored& TransformMachine::writable(Register target) {
  if (!registers_.contains(target)) registers_[target] = {runtime_.allocate(register_bytes())};
  return registers_[target];
}

// Keeps one flight of steps queued behind the one that is running, so the device never waits for the host.
void TransformMachine::run(Stored& x, const Stored* factor, std::uint64_t times, std::uint8_t subtrahend) {
  Chain chain(layout_, x.tag, factor != nullptr ? std::optional(factor->tag) : std::nullopt, subtrahend);
  columns_.use_register(x.buffer);
  Flight previous;
  auto start = Pace::Clock::now();
  for (std::size_t number = 0; times > 0; ++number) {
    const std::size_t most =
        lockstep_ ? std::min(pace_.steps(), most_steps_in_lockstep) : Report::most_launched_steps;
    const Flight flight{&runways_[number % 2], std::min<std::uint64_t>(times, most), number == 0,
                        times <= most};
    launch(flight, chain, factor);
    times -= flight.steps;
    if (previous.runway != nullptr) {
      verify(previous, chain, Waiter::keeps_device_busy(flight.steps, previous.steps));
      const auto now = Pace::Clock::now();
      pace_.observe(previous.steps, now - std::exchange(start, now));
    }
    previous = flight;
  }
  verify(previous, chain, false);
  x.tag = chain.tag();
  roundoff_ = std::max(roundoff_, chain.roundoff());
}

void TransformMachine::launch(const Flight& flight, Chain& chain, const Stored* factor) {
  Report& report = flight.runway->report;
  report.clear(flight.steps + 1);
  if (flight.enters) columns_.enter({report, 0});
  const std::size_t turns = flight.steps - (flight.leaves ? 1 : 0);
  if (lockstep_ && turns != 0) {
    const MirroredBuffer<Step>& table = flight.runway->steps;
    for (Step& step : table.on_host().subspan(1, turns)) step = tables_.subtracting(chain.plan_step());
    table.send(1, turns);
    lockstep_->launch(*flight.runway, turns);
  }
  for (std::size_t index = lockstep_ ? turns + 1 : 1; index <= flight.steps; ++index) {
    factor != nullptr ? spectrum_.enqueue(Operation::multiply, factor->buffer)
                      : spectrum_.enqueue(Operation::square);
    const Step step = tables_.subtracting(chain.plan_step());
    index <= turns ? columns_.turn(step, {report, index}) : columns_.leave(step, {report, index});
  }
  report.request();
}

void TransformMachine::verify(const Flight& flight, Chain& chain, bool device_stays_busy) {
  try {
    flight.runway->report.wait(device_stays_busy);
  } catch (const CheckFailure&) {
    columns_.stop_waiting();
    lockstep_.reset();
    throw;
  }
  if (flight.enters) chain.check_entry(flight.runway->report.record(0));
  for (std::size_t index = 1; index <= flight.steps; ++index)
    chain.check_step(flight.runway->report.record(index));
}

}  // namespace lehmer::bignum
