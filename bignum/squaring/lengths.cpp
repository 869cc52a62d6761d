#include "squaring/lengths.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>
#include <string>

#include <lehmer/fft/error.hpp>

#include "planner/shared_kernel.hpp"

namespace lehmer::bignum {
namespace {

using std::to_string;

constexpr std::size_t length_step = 64;  // Lets any shape cut rows into whole tiles.
constexpr std::size_t longest = std::size_t{1} << 27;
constexpr double fewest_bits_per_word = 6;  // Below this, a carry is not absorbed within its run.

// Fitted to the measurements in docs/performance.md. Round-off doubles with every half bit.
double safe_bits_per_word(std::size_t length) {
  return 24.40 - 0.277 * std::log2(static_cast<double>(length));
}

std::optional<fft::Design> design_for(std::size_t length, bool plain, const fft::Target& target) {
  if (!fft::is_smooth(length)) return std::nullopt;
  const fft::Problem problem = fft::squaring_problem(length, 1, target);
  return plain ? fft::choose_design(problem, target) : fft::choose_squaring_design(problem, target);
}

fft::Design first_design_from(std::size_t least, bool plain, const fft::Target& target) {
  for (std::size_t length = fft::round_up(least, length_step); length < 2 * least + length_step;
       length += length_step) {
    if (auto design = design_for(length, plain, target)) return *design;
  }
  throw fft::Error("no transform of " + to_string(least) + " words fits the device's limits");
}

// Lengths up to 8% longer. Those with many factors of two make the best passes, and planning takes time.
std::vector<std::size_t> promising_lengths(std::uint32_t exponent, std::size_t least) {
  constexpr std::size_t most = 12;
  const std::size_t step = std::max(length_step, std::bit_floor(least) >> 12U);
  std::vector<std::size_t> lengths;
  for (std::size_t length = fft::round_up(least, step); 100 * length <= 108 * least; length += step) {
    if (fft::is_smooth(length) && largest_safe_exponent(length) >= exponent) lengths.push_back(length);
  }
  std::stable_sort(lengths.begin(), lengths.end(),
                   [](std::size_t a, std::size_t b) { return std::countr_zero(a) > std::countr_zero(b); });
  lengths.resize(std::min(lengths.size(), most));
  return lengths;
}

std::vector<fft::Design> candidates(std::uint32_t exponent, const FftOptions& options,
                                    const fft::Target& target) {
  const auto first_from = [&](std::size_t length) {
    return std::vector{first_design_from(length, options.plain, target)};
  };
  // 1.5% more words cut round-off by a third.
  const std::size_t above = options.longer_than + fft::divide_up(options.longer_than, 64);
  if (options.length > above) return first_from(options.length);

  const std::size_t least = std::max(shortest_safe_length(exponent), above);
  if (above > length_step) validate_fft_request(exponent, least);
  if (least <= longest_coarse_length) return first_from(std::bit_ceil(least));

  std::vector<fft::Design> designs;
  for (const std::size_t length : promising_lengths(exponent, least)) {
    if (auto design = design_for(length, options.plain, target)) designs.push_back(*design);
  }
  return designs.empty() ? first_from(least + least / 50) : designs;
}

}  // namespace

std::uint64_t largest_safe_exponent(std::size_t length) {
  double bits = safe_bits_per_word(length);
  for (const std::size_t rough_radix : {7, 11}) {  // Their butterflies round worse than the others.
    for (std::size_t rest = length; rest % rough_radix == 0; rest /= rough_radix) bits -= 0.07;
  }
  return static_cast<std::uint64_t>(bits * static_cast<double>(length));
}

std::size_t shortest_safe_length(std::uint32_t exponent) {
  std::size_t length = std::max<std::size_t>(exponent / 25, 1);
  while (safe_bits_per_word(length) * static_cast<double>(length) < exponent) {
    length = std::max(length + 1, static_cast<std::size_t>(exponent / safe_bits_per_word(length)));
  }
  return length;
}

std::size_t shared_length(std::uint32_t exponent) {
  constexpr std::size_t longest_power_of_two = 2048;
  const std::size_t least = shortest_safe_length(exponent);
  if (least <= longest_power_of_two) return std::max(length_step, std::bit_ceil(least));
  const std::size_t step = std::bit_floor(least) / (least <= longest_coarse_length ? 4 : 32);
  std::size_t length = fft::round_up(least, step);
  // The factors 11 and 13 make slow passes.
  while (!fft::is_smooth(length) || length % 11 == 0 || length % 13 == 0 ||
         largest_safe_exponent(length) < exponent) {
    length += step;
  }
  return length;
}

bool prefers_batch_of_one(std::uint32_t exponent, const fft::Device& device, const fft::Options& options) {
  constexpr std::size_t longest_on_one_core = 64 * 1024;
  const bool is_cpu = options.shape ? options.shape == fft::Shape::cpu : !device.is_gpu;
  return is_cpu && shared_length(exponent) <= longest_on_one_core;
}

void validate_fft_request(std::uint32_t exponent, std::size_t length) {
  if (exponent < min_fft_exponent || exponent > max_exponent) {
    throw std::invalid_argument("the transform serves exponents from " + to_string(min_fft_exponent) +
                                " to " + to_string(max_exponent) + ", not " + to_string(exponent));
  }
  if (length == 0) return;
  const std::size_t most = std::min(longest, static_cast<std::size_t>(exponent / fewest_bits_per_word));
  if (length > most) {
    throw std::invalid_argument("a transform of " + to_string(length) + " words is too long for exponent " +
                                to_string(exponent) + "; the limit is " + to_string(most));
  }
  const std::size_t offered = fft::round_up(length, length_step);
  if (exponent > largest_safe_exponent(offered) + offered) {  // A whole bit too many in every word.
    throw std::invalid_argument("a transform of " + to_string(length) + " words is too short for exponent " +
                                to_string(exponent) + ", which needs " +
                                to_string(shortest_safe_length(exponent)));
  }
}

std::vector<fft::Design> rank_designs(std::uint32_t exponent, const FftOptions& options,
                                      const fft::Target& target) {
  validate_fft_request(exponent, options.length);
  std::vector<fft::Design> designs = candidates(exponent, options, target);
  std::ranges::stable_sort(designs, {}, &fft::Design::time);
  return designs;
}

}  // namespace lehmer::bignum
