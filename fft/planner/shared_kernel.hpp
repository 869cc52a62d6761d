// Plans squarings whose two passes share a kernel, and with it a group size. One launch takes many steps.
//
// Resident, a group takes one member of a batch through both passes. In lockstep, all groups share out the
// tiles of one number, and wait for each other between passes.
#pragma once

#include "planner/planner.hpp"

namespace lehmer::fft {

/// Empty if the target allows none.
std::optional<Design> choose_resident_design(const Problem& problem, const Target& target);

/// Whether such a design does this many members faster that way than with a launch for each pass.
bool is_faster_resident(const Design& design, std::size_t members, const Target& target);

/// Fastest first. Empty if groups may not wait, or if the problem is too large to gain.
std::vector<Design> rank_lockstep_designs(const Problem& problem, const Target& target);

/// How many groups to launch, all of which must be on the device at once.
std::size_t lockstep_groups(const Pass& columns, const Pass& rows, const Target& target);

}  // namespace lehmer::fft
