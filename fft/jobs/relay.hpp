// A small transform's two passes in one launch, which costs more than they do: see kernels/pass/relay.cl.
#pragma once

#include "jobs/schedule.hpp"
#include "planner/planner.hpp"

namespace lehmer::fft {

/// Its passes then need one group size.
bool runs_as_relay(const Design& design, const Target& target);

/// The columns go from `from` to `column_walk` in the scratch, and the rows from `row_walk` there to `to`.
struct Relay {
  Port from;
  Walk column_walk, row_walk;
  Port to;
  std::size_t scratch_points;
};

void add_relay(const Runtime& runtime, Schedule& schedule, const LoadedPass& columns, const LoadedPass& rows,
               const Relay& relay);

}  // namespace lehmer::fft
