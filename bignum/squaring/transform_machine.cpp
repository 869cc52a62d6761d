#include "squaring/transform_machine.hpp"

#include <algorithm>

#include <lehmer/bignum/mersenne.hpp>

#include "squaring/lengths.hpp"

namespace lehmer::bignum {
namespace {

using fft::translating_errors;
using Kind = CheckFailure::Kind;
using Operation = fft::Spectrum::Operation;

mpz_class checked_rotation(const mpz_class& value, std::uint32_t shift, std::uint32_t exponent) {
  mpz_class rotated = rotate(value, shift, exponent);
  if (rotate(rotated, exponent - shift, exponent) != reduce(value, exponent)) {
    throw CheckFailure(Kind::conversion, "a rotation of the residue went wrong");
  }
  return rotated;
}

}  // namespace

fft::Runtime open_device(const fft::Device& device, const fft::Options& options) {
  const cl::Device handle(device.id, true);
  return {cl::CommandQueue(cl::Context(handle), handle), options};
}

std::unique_ptr<Machine> make_fft_machine(std::uint32_t exponent, const fft::Device& device,
                                          const FftOptions& options) {
  validate_fft_request(exponent, options.length);
  return translating_errors([&] {
    fft::Runtime runtime = open_device(device, options.engine);
    const fft::Design design = rank_designs(exponent, options, runtime.target()).front();
    return std::make_unique<TransformMachine>(exponent, std::move(runtime), design);
  });
}

TransformMachine::TransformMachine(std::uint32_t exponent, fft::Runtime runtime, const fft::Design& design)
    : layout_(exponent, 2 * design.problem.points),
      runtime_(std::move(runtime)),
      spectrum_(runtime_, design),
      columns_(runtime_, spectrum_, layout_),
      reports_{Report(runtime_), Report(runtime_)} {}

void TransformMachine::set(Register target, const mpz_class& value, std::uint64_t shift) {
  const auto bits = static_cast<std::uint32_t>(shift % exponent());
  Words words = layout_.to_words(checked_rotation(value, bits, exponent()));
  const Checksum checksum = layout_.checksum(words);
  std::rotate(words.begin(), words.end() - centre(), words.end());
  translating_errors([&] {
    Stored& x = writable(target);
    x.checksum = checksum;
    x.shift = bits;
    runtime_.queue().enqueueWriteBuffer(x.buffer, CL_TRUE, 0, register_bytes(), words.data());
  });
}

Snapshot TransformMachine::snapshot(Register source) {
  const Stored& x = registers_.at(source);
  Words stored(length());
  translating_errors(
      [&] { runtime_.queue().enqueueReadBuffer(x.buffer, CL_TRUE, 0, register_bytes(), stored.data()); });
  return [stored = std::make_shared<const Words>(std::move(stored)), layout = layout_, centre = centre(),
          checksum = x.checksum, shift = x.shift] {
    Words words(stored->size());
    std::rotate_copy(stored->begin(), stored->begin() + centre, stored->end(), words.begin());
    const mpz_class rotated = layout.to_integer(words);
    if (layout.checksum(words) != checksum) {
      throw CheckFailure(Kind::conversion, "a residue changed on its way from the device");
    }
    return checked_rotation(rotated, layout.exponent() - shift, layout.exponent());
  };
}

// The checksum travels with the words, so whatever reads the copy next checks it.
void TransformMachine::copy(Register target, Register source) {
  const Stored& from = registers_.at(source);
  if (target == source) return;
  translating_errors([&] {
    Stored& to = writable(target);
    to = {to.buffer, from.checksum, from.shift};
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
    factor = {factor.buffer, x.checksum, x.shift};
    Report& report = reports_.front();
    report.clear(1);
    columns_.enter(x.buffer, {report, 0});
    spectrum_.enqueue(Operation::prepare, factor.buffer);
    report.request();
    verify({&report, true}, factor.checksum, nullptr);
  });
}

void TransformMachine::multiply(Register target, Factor factor) {
  translating_errors([&] { run(registers_.at(target), &factors_.at(factor), 1, 0); });
}

std::string TransformMachine::plan() const {
  return to_string(spectrum_.passes()) + (columns_.waits() ? "" : ", no waiting");
}

TransformMachine::Stored& TransformMachine::writable(Register target) {
  if (!registers_.contains(target)) registers_[target] = {runtime_.allocate(register_bytes())};
  return registers_[target];
}

Checksum TransformMachine::checksum_of(Subtrahend subtrahend) const {
  const std::uint64_t word = layout_.word_of_bit(subtrahend.shift);
  return Checksum(subtrahend.value) * Checksum::power_of_two(subtrahend.shift - layout_.first_bit(word) +
                                                             layout_.turn(layout_.phase(word)));
}

// Keeps one flight of steps queued behind the one that is running, so the device never waits for the host.
void TransformMachine::run(Stored& x, const Stored* factor, std::uint64_t times, std::uint8_t subtrahend) {
  Flight previous;
  for (std::size_t number = 0; times > 0; ++number) {
    Report& report = reports_[number % 2];
    Flight flight{&report, number == 0};
    const std::size_t steps = std::min<std::uint64_t>(times, Report::capacity - 1);
    report.clear(steps + 1);
    if (flight.enters) columns_.enter(x.buffer, {report, 0});
    for (std::size_t step = 1; step <= steps; ++step) {
      x.shift = (x.shift + (factor != nullptr ? factor->shift : x.shift)) % exponent();
      const Subtrahend shifted{subtrahend, x.shift};
      flight.subtracted.push_back(checksum_of(shifted));
      factor != nullptr ? spectrum_.enqueue(Operation::multiply, factor->buffer)
                        : spectrum_.enqueue(Operation::square);
      --times > 0 ? columns_.turn(shifted, {report, step})
                  : columns_.leave(x.buffer, shifted, {report, step});
    }
    report.request();
    if (previous.report != nullptr) verify(previous, x.checksum, factor);
    previous = std::move(flight);
  }
  verify(previous, x.checksum, factor);
}

// Follows `checksum` through the flight's steps: S(x') + (t - 1) S(c) + S(d) = S(x) S(y).
void TransformMachine::verify(const Flight& flight, Checksum& checksum, const Stored* factor) {
  const Report& report = *flight.report;
  report.wait();
  if (report.stalled()) {
    columns_.stop_waiting();
    throw CheckFailure(Kind::stall, "a work-group waited too long for its neighbour");
  }
  if (flight.enters && report.record(0).digits != checksum) {
    throw CheckFailure(Kind::checksum, "a register changed in the device's memory");
  }
  const Checksum carry_weight = Checksum::power_of_two(layout_.turn(exponent())) - Checksum(1);
  for (std::size_t step = 0; step < flight.subtracted.size(); ++step) {
    const Report::Record sums = report.record(step + 1);
    if (!(sums.roundoff <= roundoff_limit)) {
      throw CheckFailure(Kind::roundoff, "round-off reached " + std::to_string(std::min(0.5, sums.roundoff)));
    }
    const Checksum product = checksum * (factor != nullptr ? factor->checksum : checksum);
    if (sums.digits + carry_weight * sums.carries + flight.subtracted[step] != product) {
      throw CheckFailure(Kind::checksum, "the checksum of a step did not hold");
    }
    checksum = sums.digits;
    roundoff_ = std::max(roundoff_, sums.roundoff);
  }
}

}  // namespace lehmer::bignum
