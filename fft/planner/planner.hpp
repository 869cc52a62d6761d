// Splits a long transform into passes.
//
// The points are a matrix with one dimension per pass. The first pass transforms its columns, and the last
// its rows. Every pass but the first is twisted by the frequencies that the earlier ones produced.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/pass.hpp"

namespace lehmer::fft {

enum class Purpose {
  transform,    ///< Forward, into natural order.
  convolution,  ///< The row pass turns around; the others run forward before it and backward after it.
  squaring,     ///< As a convolution, but the column pass turns around too, and passes are centred.
};

struct Problem {
  Purpose purpose = Purpose::transform;
  std::size_t points = 1;  ///< Complex.
  std::size_t batch = 1;
  bool paired = false;  ///< Each point packs two real ones.
  /// Sequences that lie side by side, point by point, in each member of the batch. Not with `paired`.
  std::size_t interleaved = 1;
  std::size_t band = 1;  ///< Pairs of rows come in bands of this many: see Duty::in_bands.

  auto operator<=>(const Problem&) const = default;  // NOLINT(modernize-use-nullptr): misfires on <=>.

  /// Rows after a column pass of this length: paired ones stand two to a row.
  [[nodiscard]] std::size_t rows(std::size_t columns) const {
    return paired ? round_up(columns / 2 + 1, band) : columns;
  }
  [[nodiscard]] std::size_t sides() const { return paired ? 2 : 1; }
};

/// Repeated squaring of `batch` sequences of `length` real words.
inline Problem squaring_problem(std::size_t length, std::size_t batch, const Target& target) {
  const std::size_t band = length % (4 * target.lanes * target.lanes) == 0 ? target.lanes : 1;
  return {.purpose = Purpose::squaring, .points = length / 2, .batch = batch, .paired = true, .band = band};
}

struct Design {
  Problem problem;
  std::vector<Scheme> schemes;  ///< One for each pass.
  double time = 0;              ///< Estimated.
  bool in_lockstep = false;     ///< See shared_kernel.hpp.
};

/// Whether the length has no prime factor above 13.
bool is_smooth(std::size_t length);
/// Plain transforms also have butterflies for a few larger primes.
bool has_direct_transform(std::size_t length);

/// The design that the cost model prefers. Empty if the target allows none.
std::optional<Design> choose_design(const Problem& problem, const Target& target);

// Rivals for a design of several passes, for timing. The cost model's favourites come first.
/// With other lengths of the passes.
std::vector<Design> other_splits(const Design& design, std::size_t most, const Target& target);
/// With another scheme for one pass.
std::vector<Design> other_schemes(const Design& design, std::size_t pass, std::size_t most,
                                  const Target& target);

/// Whether each of the design's schemes is among those that the planner considers for the target.
bool is_on_offer(const Design& design, const Target& target);

/// What a pass of `length` must do after passes whose lengths multiply to `before`, the first of which
/// had length `columns`.
Duty duty_of(const Problem& problem, std::size_t columns, std::size_t before, std::size_t length);

/// Every detail of the design's passes. Throws std::invalid_argument if the target cannot run them.
std::vector<Pass> arrange_passes(const Design& design, const Target& target);

/// The backward pass that undoes a forward one.
Pass reversed(const Pass& forward, const Target& target);

std::string to_string(const std::vector<Pass>& passes);

}  // namespace lehmer::fft
