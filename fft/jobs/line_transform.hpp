// Adds to a schedule the passes that transform all the lines along one axis. Every transform is forward:
// a backward one lies between two conjugations, which the factors of its accesses provide.
#pragma once

#include "jobs/workshop.hpp"

namespace lehmer::fft {

/// Lines of `length` points. If either array is real, the other holds half of each spectrum.
void add_transform(Workshop& workshop, Schedule& schedule, std::size_t axis, std::size_t length,
                   const Access& from, const Access& to);

/// Moves the points of `to`, along axis 0.
void add_copy(Workshop& workshop, Schedule& schedule, const Access& from, const Access& to);

/// The pass for real lines that are packed into a single tile, if there is one. `packed` has half their
/// length.
const LoadedPass* packed_tile_pass(Workshop& workshop, const Problem& packed);

/// Hooks for such a pass, with the function of kernels/hooks/packed_spectrum.cl that is named.
Hooks packed_tile_hooks(const Pass& pass, const Port& from, const Port& to, const std::string& on_spectrum);

}  // namespace lehmer::fft
