// The one builder: passes and their hooks become OpenCL C.
#pragma once

#include <string>
#include <vector>

#include "builder/hooks.hpp"
#include "planner/pass.hpp"

namespace lehmer::fft {

struct KernelSource {
  std::string name;
  std::string text;
  std::string flags;
  std::vector<std::string> parameters;  ///< In order.
};

struct HookedPass {
  const Pass& pass;
  std::size_t twist_count;
  const Hooks& hooks;
};

/// Several passes must have one group size. The first one's hooks then bring the kernel function, which
/// sees that pass's macros, and does a tile of each pass with run_tile(), run_tile_1() and so on.
KernelSource build_source(const std::string& name, const std::vector<HookedPass>& passes,
                          const Target& target);

}  // namespace lehmer::fft
