// Splits a long transform into passes.
//
// The points are a matrix with one dimension per pass. The first pass transforms its columns, and the last
// its rows. Every pass but the first is twisted by the frequencies that the earlier ones produced.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/cost.hpp"

namespace lehmer::fft {

struct Problem {
  Purpose purpose = Purpose::transform;
  std::size_t points = 1;  ///< Complex.
  std::size_t batch = 1;
  bool paired = false;  ///< Each point packs two real ones.
  /// Sequences that lie side by side, point by point, in each member of the batch. Not with `paired`.
  std::size_t interleaved = 1;
  std::size_t simd_block = 1;  ///< Pairs of rows in a SIMD block: see PassSpec::in_simd_blocks.
  ColumnHookNeeds hook = {};
  /// Above 1, the points are a plane of so many rows, which a single pass transforms along both axes.
  std::size_t height = 1;

  auto operator<=>(const Problem&) const = default;

  /// Rows after a column pass of this length: paired ones stand two to a row.
  [[nodiscard]] std::size_t rows(std::size_t columns) const {
    return paired ? round_up(columns / 2 + 1, simd_block) : columns;
  }
  [[nodiscard]] std::size_t sides() const { return paired ? 2 : 1; }
};

/// An iteration on `batch` sequences of `length` real points.
inline Problem real_iteration(std::size_t length, std::size_t batch, ColumnHookNeeds hook,
                              const Target& target) {
  const std::size_t simd_block = length % (4 * target.lanes * target.lanes) == 0 ? target.lanes : 1;
  return {.purpose = Purpose::iteration,
          .points = length / 2,
          .batch = batch,
          .paired = true,
          .simd_block = simd_block,
          .hook = hook};
}

struct PlanChoice {
  Problem problem;
  std::vector<PassConfig> configs;  ///< One for each pass.
  double time = 0;                  ///< Estimated.
};

/// Whether the length has no prime factor above 13.
bool is_smooth(std::size_t length);
/// Plain transforms also have butterflies for a few larger primes.
bool has_direct_transform(std::size_t length);

/// The passes that `time` prefers. Empty if the target allows none.
std::optional<PlanChoice> choose_passes(const Problem& problem, const Target& target,
                                        PassTime time = launched_time);

// Rivals for a choice of several passes, for timing. The favourites of `time` come first.
/// With other lengths of the passes.
std::vector<PlanChoice> other_splits(const PlanChoice& choice, std::size_t most, const Target& target,
                                     PassTime time);
/// With each other config that the planner considers for one pass.
std::vector<PlanChoice> other_configs(const PlanChoice& choice, std::size_t pass, const Target& target,
                                      PassTime time);

/// Whether each of the configs is among those that the planner considers for the target.
bool is_on_offer(const PlanChoice& choice, const Target& target);

enum class Search {
  thorough,
  quick,  ///< Only the few most even sets of radices, which is enough to compare lengths.
};

/// How to look for two passes that share a kernel, and with it a group size.
struct OneKernelSearch {
  Search rows;
  std::size_t most_configs;  ///< For each pass,
  PassTime launched;         ///< in the order of this.
  std::size_t most_ratio;    ///< Of the two passes' lengths.
  std::function<double(const Pass&, const KernelResources&)> time_in_kernel;
};

/// The best choice for each length of the columns and each group size, fastest first.
std::vector<PlanChoice> rank_one_kernel_choices(const Problem& problem, const Target& target,
                                                const OneKernelSearch& search);

/// What a pass of `length` must do after passes whose lengths multiply to `before`, the first of which
/// had length `columns`.
PassSpec spec_of(const Problem& problem, std::size_t columns, std::size_t before, std::size_t length);

// These throw std::invalid_argument if the target cannot run the passes.
/// Enough to price them.
std::vector<Pass> outline_passes(const PlanChoice& choice, const Target& target);
/// With every detail.
std::vector<Pass> arrange_passes(const PlanChoice& choice, const Target& target);

/// The backward pass that undoes a forward one.
Pass reversed(const Pass& forward, const Target& target);

std::string to_string(const std::vector<Pass>& passes);

}  // namespace lehmer::fft
