#include "planner/cost.hpp"

#include "planner/cpu_cost.hpp"
#include "planner/gpu_cost.hpp"

namespace lehmer::fft {

double estimated_time(const Pass& pass, const Target& target) {
  return target.shape == Shape::cpu ? cpu::launched_time(pass, target) : gpu::launched_time(pass, target);
}

double estimated_time_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target) {
  return gpu::time_in_lockstep(pass, kernel, target);
}

double estimated_time_in_one_group(const Pass& pass, const Target& target) {
  return target.shape == Shape::cpu ? cpu::time_in_one_group(pass, target)
                                    : gpu::time_in_one_group(pass, target);
}

}  // namespace lehmer::fft
