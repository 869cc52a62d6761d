// What a pass is expected to cost. Only comparisons between passes on one device mean anything.
#pragma once

#include "planner/occupancy.hpp"

namespace lehmer::fft {

/// Microseconds on the devices that the model was fitted to. Infinite if the pass cannot run.
double estimated_time(const Pass& pass, const Target& target);

/// The same in a kernel with this demand whose groups then wait for each other, with no launch.
double estimated_time_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target);

/// The same for one group that does all the tiles of one member of a batch, with no launch.
double estimated_time_in_one_group(const Pass& pass, const Target& target);

}  // namespace lehmer::fft
