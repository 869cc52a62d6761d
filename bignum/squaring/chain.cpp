#include "squaring/chain.hpp"

#include <algorithm>

#include <lehmer/bignum/fft_machine.hpp>

namespace lehmer::bignum {

using Kind = CheckFailure::Kind;

Chain::Chain(const WordLayout& layout, Tag start, std::optional<Tag> factor, std::uint8_t subtrahend)
    : layout_(layout),
      checked_(start),
      factor_(factor),
      subtrahend_(subtrahend),
      planned_shift_(start.shift),
      carry_weight_(Checksum::power_of_two(layout.turn(layout.exponent())) - Checksum(1)) {}

std::uint32_t Chain::shift_after(std::uint32_t shift) const {
  const std::uint32_t sum = shift + (factor_ ? factor_->shift : shift);
  return sum < layout_.exponent() ? sum : sum - layout_.exponent();
}

Subtrahend Chain::plan_step() {
  planned_shift_ = shift_after(planned_shift_);
  return {subtrahend_, planned_shift_};
}

void Chain::check_entry(const Report::Record& sums) const {
  if (sums.digits != checked_.checksum) {
    throw CheckFailure(Kind::checksum, "a register changed in the device's memory");
  }
}

// S(x') + (t - 1) S(c) + S(d) = S(x) S(y)
void Chain::check_step(const Report::Record& sums) {
  if (!(sums.roundoff <= roundoff_limit)) {
    throw CheckFailure(Kind::roundoff, "round-off reached " + std::to_string(std::min(0.5, sums.roundoff)));
  }
  const std::uint32_t shift = shift_after(checked_.shift);
  const Checksum subtracted =
      Checksum(subtrahend_) * Checksum::power_of_two(layout_.turn(layout_.phase_of_bit(shift)));
  const Checksum product = checked_.checksum * factor_.value_or(checked_).checksum;
  if (sums.digits + carry_weight_ * sums.carries + subtracted != product) {
    throw CheckFailure(Kind::checksum, "the checksum of a step did not hold");
  }
  checked_ = {sums.digits, shift};
  roundoff_ = std::max(roundoff_, sums.roundoff);
}

}  // namespace lehmer::bignum
