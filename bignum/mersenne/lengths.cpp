#include "mersenne/lengths.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <format>
#include <stdexcept>

#include <lehmer/bignum/fft_machine.hpp>

#include "engine/planner.hpp"

namespace lehmer::bignum {
namespace {

using fft::real;

// Round-off doubles with every half bit.
double safe_bits_per_word(std::size_t length, const fft::NumberFormat& numbers) {
  // In fixed point, the pass bits of a short transform's fused steps add to it.
  const double reserve = numbers.is_fixed_point() && length < (1U << 21U) ? 0.2 : 0;
  return numbers.exact_bits - reserve - 0.277 * std::log2(real(length));
}

bool is_safe(std::size_t length, std::uint32_t exponent, const fft::NumberFormat& numbers) {
  return fft::is_smooth(length) && largest_safe_exponent(length, numbers) >= exponent;
}

}  // namespace

std::uint64_t largest_safe_exponent(std::size_t length, const fft::NumberFormat& numbers) {
  double bits = safe_bits_per_word(length, numbers);
  for (const std::size_t rough_radix : {7, 11}) {  // Their butterflies round worse than the others.
    for (std::size_t rest = length; rest % rough_radix == 0; rest /= rough_radix) bits -= 0.07;
  }
  return static_cast<std::uint64_t>(bits * real(length));
}

std::size_t shortest_safe_length(std::uint32_t exponent, const fft::NumberFormat& numbers) {
  std::size_t length = 1;
  while (safe_bits_per_word(length, numbers) * real(length) < exponent)
    length = std::max(length + 1, static_cast<std::size_t>(exponent / safe_bits_per_word(length, numbers)));
  return length;
}

std::size_t shared_length(std::uint32_t exponent, std::size_t least, const fft::NumberFormat& numbers) {
  constexpr std::size_t longest_power_of_two = 2048;
  if (least <= longest_power_of_two) return std::max(length_step, std::bit_ceil(least));
  const std::size_t step = std::bit_floor(least) / (least <= longest_coarse_length ? 4 : 32);
  std::size_t length = fft::round_up(least, step);
  // The factors 11 and 13 make slow passes.
  while (!is_safe(length, exponent, numbers) || length % 11 == 0 || length % 13 == 0) length += step;
  return length;
}

// Those with many factors of two make the best passes, and planning takes time. Fixed point pays so much for
// other factors that a far longer transform may be faster.
std::vector<std::size_t> promising_lengths(std::uint32_t exponent, std::size_t least,
                                           const fft::NumberFormat& numbers) {
  constexpr std::size_t most = 12;
  if (least <= longest_coarse_length) return {shared_length(exponent, least, numbers)};
  const std::size_t step = std::max(length_step, std::bit_floor(least) >> 12U);
  const std::size_t longest = least * (numbers.is_fixed_point() ? 114 : 108) / 100;
  std::vector<std::size_t> lengths;
  for (std::size_t length = fft::round_up(least, step); length <= longest; length += step) {
    if (is_safe(length, exponent, numbers)) lengths.push_back(length);
  }
  std::ranges::stable_sort(lengths, std::greater(),
                           [](std::size_t length) { return std::countr_zero(length); });
  lengths.resize(std::min(lengths.size(), most));
  return lengths;
}

void validate_length(std::uint32_t exponent, std::size_t length, const fft::NumberFormat& numbers) {
  constexpr std::size_t longest = std::size_t{1} << 27;
  constexpr std::size_t fewest_bits_per_word = 6;  // Below this, a carry is not absorbed within its run.
  if (exponent < min_fft_exponent || exponent > max_exponent) {
    throw std::invalid_argument(std::format("the transform serves exponents from {} to {}, not {}",
                                            min_fft_exponent, max_exponent, exponent));
  }
  if (length == 0) return;
  const std::size_t most = std::min(longest, exponent / fewest_bits_per_word);
  if (length > most) {
    throw std::invalid_argument(std::format(
        "a transform of {} words is too long for exponent {}; the limit is {}", length, exponent, most));
  }
  const std::size_t rounded = fft::round_up(length, length_step);
  if (exponent > largest_safe_exponent(rounded, numbers) + rounded) {
    throw std::invalid_argument(
        std::format("a transform of {} words is too short for exponent {}, which needs {}", length, exponent,
                    shortest_safe_length(exponent, numbers)));
  }
}

}  // namespace lehmer::bignum
