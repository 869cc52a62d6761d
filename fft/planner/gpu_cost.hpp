// The GPU's side of cost.hpp.
#pragma once

#include "planner/occupancy.hpp"

namespace lehmer::fft::gpu {

double launched_time(const Pass& pass, const Target& target);
double time_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target);
double time_in_one_group(const Pass& pass, const Target& target);

}  // namespace lehmer::fft::gpu
