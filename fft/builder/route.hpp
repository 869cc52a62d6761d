// The statements that take a tile through a pass's stages.
#pragma once

#include <string>

#include "builder/hooks.hpp"
#include "planner/pass.hpp"

namespace lehmer::fft {

/// A statement that calls an optional hook on the group.
inline std::string call(const std::string& hook) { return hook.empty() ? "" : "  " + hook + "(group);\n"; }

/// The pass's stages are numbered from `first_stage` in the kernel.
std::string route_source(const Pass& pass, std::size_t first_stage, const Hooks& hooks);

}  // namespace lehmer::fft
