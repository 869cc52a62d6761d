// Plans squarings whose two passes share a kernel, and with it a group size. One launch takes many steps.
//
// Resident, a group takes one member of a batch through both passes. In lockstep, a group takes a tile,
// and waits for the points that other groups store.
#pragma once

#include "planner/planner.hpp"

namespace lehmer::fft {

/// Empty if the target allows none.
std::optional<Design> choose_resident_design(const Problem& problem, const Target& target);

/// Whether such a design does this many members faster that way than with a launch for each pass.
bool is_faster_resident(const Design& design, std::size_t members, const Target& target);

/// Fastest first. Empty if groups may not wait, or if the problem is too large to gain.
std::vector<Design> rank_lockstep_designs(const Problem& problem, const Target& target);

/// Lockstep where it is on offer, since it is faster than a launch for each pass and spares the host.
std::optional<Design> choose_squaring_design(const Problem& problem, const Target& target);

}  // namespace lehmer::fft
