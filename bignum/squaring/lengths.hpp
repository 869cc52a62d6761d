// Which transform length serves an exponent.
#pragma once

#include <cstdint>
#include <vector>

#include <lehmer/bignum/fft_machine.hpp>

#include "planner/planner.hpp"

namespace lehmer::bignum {

/// Up to here lengths are few and far apart: short transforms cost less to run than to compile.
inline constexpr std::size_t longest_coarse_length = 16384;

/// The largest exponent that is safe at this many words.
std::uint64_t largest_safe_exponent(std::size_t length);

/// No shorter length is safe, whatever its factors.
std::size_t shortest_safe_length(std::uint32_t exponent);

/// A safe length from a list whose steps let many exponents share one. Needs no planning.
std::size_t shared_length(std::uint32_t exponent);

/// A short squaring takes a CPU less time than its launches would, and a batch needs few of those.
bool prefers_batch_of_one(std::uint32_t exponent, const fft::Device& device, const fft::Options& options);

/// The squarings worth considering for an exponent, fastest first by the cost model. Never empty.
std::vector<fft::Design> rank_designs(std::uint32_t exponent, const FftOptions& options,
                                      const fft::Target& target);

}  // namespace lehmer::bignum
