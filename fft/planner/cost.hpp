// What a pass is expected to cost. Only comparisons between passes on one device mean anything.
#pragma once

#include "planner/pass.hpp"

namespace lehmer::fft {

struct Occupancy {
  std::size_t groups;     ///< At once on a compute unit; 0 if the pass needs too many registers.
  std::size_t registers;  ///< For each item.
  std::size_t wave;       ///< Groups at once on the device.
};

Occupancy occupancy(const Pass& pass, const Target& target);

/// How many tiles ahead groups should prefetch; 0 where it does not pay.
std::size_t prefetch_distance(const Pass& pass, const Target& target);

/// Microseconds on the devices that the model was fitted to. Infinite if the pass cannot run.
double estimated_time(const Pass& pass, const Target& target);

/// The same for one group that does all the tiles of one member of a batch, with no launch.
double estimated_time_in_one_group(const Pass& pass, const Target& target);

}  // namespace lehmer::fft
