// Checks on what callers of the public plans pass in. All throw std::invalid_argument.
#pragma once

#include <optional>

#include "opencl/bindings.hpp"
#include "planner/planner.hpp"

namespace lehmer::fft {

void check_size(std::size_t length, std::size_t batch);

cl::CommandQueue retain_queue(cl_command_queue queue);

/// Retains a buffer that holds at least `bytes`.
cl::Buffer retain_buffer(cl_mem buffer, std::size_t bytes);

Design require(const std::optional<Design>& design);

}  // namespace lehmer::fft
