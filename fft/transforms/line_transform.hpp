// Adds to a launch list the passes that transform all the lines along one axis. Every transform is forward:
// a backward one lies between two conjugations, which the factors of its accesses provide.
#pragma once

#include "transforms/plan_context.hpp"

namespace lehmer::fft {

/// Lines of `length` points. If either array is real, the other holds half of each spectrum.
/// Complex lines may be planes: see Lines::height.
void add_transform(PlanContext& plan_context, LaunchList& launches, std::size_t axis, std::size_t length,
                   const Access& from, const Access& to, std::size_t height = 1);

/// The estimate for complex lines. Infinite if they have no passes of their own length.
double direct_time(PlanContext& plan_context, const Lines& lines);

/// Moves the points of `to`, along one axis.
void add_copy(PlanContext& plan_context, LaunchList& launches, std::size_t axis, const Access& from,
              const Access& to);

/// The pass for real lines that are packed into a single tile, if there is one. `packed` has half their
/// length.
const LoadedPass* packed_tile_pass(PlanContext& plan_context, const Problem& packed);

/// Hooks for such a pass, with the function of kernels/hooks/packed_spectrum.cl that is named.
Hooks packed_tile_hooks(const Pass& pass, const Port& from, const Port& to, const std::string& on_spectrum);

}  // namespace lehmer::fft
