// The CPU's side of cost.hpp.
#pragma once

#include "planner/pass.hpp"

namespace lehmer::fft::cpu {

double launched_time(const Pass& pass, const Target& target);
double time_in_one_group(const Pass& pass, const Target& target);

}  // namespace lehmer::fft::cpu
