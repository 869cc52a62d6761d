// Hooks that load from and store to a caller's buffer.
#pragma once

#include "builder/hooks.hpp"
#include "planner/axes.hpp"

namespace lehmer::fft {

/// Where a pass's sequences lie, counted in points.
struct Placement {
  Axes start;  ///< Of each sequence.
  std::size_t stride = 1;
  bool real = false;  ///< Points are single doubles.
};

/// Adds the parameters `source` and `source_factor`.
void load_signal(Hooks& hooks, const Placement& placement);

/// Adds the parameters `target` and `target_factor`.
void store_signal(Hooks& hooks, const Placement& placement);

/// The sequences of a pass of `length` in a dense array whose faster dimensions hold `inner` points.
Placement dense_placement(std::size_t length, std::size_t inner, std::size_t sequences);

}  // namespace lehmer::fft
