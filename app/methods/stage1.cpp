#include "methods/stage1.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace lehmer::app {
namespace {

constexpr Register power_base_register{1};
constexpr std::uint8_t one_bit_multiplier = usual_base,
                       two_bit_multiplier = usual_base * usual_base * usual_base;
static_assert(two_bit_multiplier <= bignum::largest_carried_multiplier);

// A prime appears k times if it is at most the k-th root of the bound.
mpz_class least_common_multiple_up_to(std::uint64_t bound) {
  const mpz_class limit = static_cast<unsigned>(bound);
  mpz_class multiple = 1, root = limit, primes;
  for (unsigned degree = 2; root >= 2; ++degree) {
    mpz_primorial_ui(primes.get_mpz_t(), root.get_ui());
    multiple *= primes;
    mpz_root(root.get_mpz_t(), limit.get_mpz_t(), degree);
  }
  return multiple;
}

}  // namespace

Stage1::Stage1(std::uint32_t exponent, std::uint64_t b1, std::uint64_t earlier_b1)
    : exponent_(exponent), extends_(earlier_b1 != 0), power_(least_common_multiple_up_to(b1)) {
  if (extends_) {
    power_ /= least_common_multiple_up_to(earlier_b1);
  } else {
    power_ *= 2 * exponent;
  }
}

// Any base but 3 takes a product for every other bit.
double Stage1::cost(std::uint64_t b1, std::uint64_t earlier_b1) {
  return std::numbers::log2e * static_cast<double>(b1 - earlier_b1) * (earlier_b1 == 0 ? 1 : 1.6);
}

std::uint64_t Stage1::iterations() const { return mpz_sizeinbase(power_.get_mpz_t(), 2) - 1; }

std::uint64_t Stage1::advance(Engine& engine, std::uint64_t iteration, std::uint64_t most) const {
  const std::uint64_t steps = std::min(most, engine.block_steps()), first_bit = iterations() - iteration - 1;
  Instructions instructions;
  if (extends_) instructions.emplace_back(Prepare{Factor{0}, power_base_register});
  std::uint64_t squarings = 0;
  const auto is_set = [&](std::uint64_t step) {
    return step < steps && mpz_tstbit(power_.get_mpz_t(), first_bit - step) != 0;
  };
  for (std::uint64_t step = 0; step < steps; ++step) {
    ++squarings;
    if (!is_set(step)) continue;
    // A step that multiplies is slower, so two set bits share one.
    const bool is_pair = !extends_ && is_set(step + 1);
    if (is_pair) ++step, ++squarings;
    instructions.emplace_back(Square{main_register, std::exchange(squarings, 0)});
    const Scale scale{main_register, is_pair ? two_bit_multiplier : one_bit_multiplier};
    instructions.push_back(extends_ ? Instruction(Multiply{main_register, Factor{0}}) : Instruction(scale));
  }
  instructions.emplace_back(Square{main_register, squarings});
  engine.execute_block(instructions, steps);
  return steps;
}

bool Stage1::is_degenerate(const mpz_class& residue) const { return residue == 0 && exponent_ > 2; }

}  // namespace lehmer::app
