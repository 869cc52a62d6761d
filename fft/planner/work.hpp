// What a pass has to do, in the units that the cost models put prices on.
#pragma once

#include "planner/pass.hpp"

namespace lehmer::fft {

inline double real(std::size_t count) { return static_cast<double>(count); }

/// What a task does, both ways if the route turns around; or the cycles that one of each takes.
struct Work {
  double arithmetic;
  double transfers;  ///< Of values, to and from local or global memory.
  double twiddle_loads;
  double visits;
  double carried_values;
  double carries;
};

double dot(const Work& a, const Work& b);
Work work_of_task(const Pass& pass, const Stage& stage);

/// The shortest run of bytes that the pass moves in one piece.
double shortest_run(const Pass& pass);

}  // namespace lehmer::fft
