// Plans a resident squaring: one group takes a member of a batch through both passes, many times per launch.
#pragma once

#include "planner/planner.hpp"

namespace lehmer::fft {

/// Two passes with one group size. Empty if the target allows none.
std::optional<Design> choose_resident_design(const Problem& problem, const Target& target);

/// Whether such a design does this many members faster that way than with a launch for each pass.
bool is_faster_resident(const Design& design, std::size_t members, const Target& target);

}  // namespace lehmer::fft
