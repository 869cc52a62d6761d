// The one builder: passes and their hooks become OpenCL C.
#pragma once

#include <string>
#include <vector>

#include "builder/hooks.hpp"
#include "planner/pass.hpp"

namespace lehmer::fft {

struct KernelSource {
  std::string name;
  std::string passes;  ///< In words.
  std::string text;
  std::string flags;
  std::vector<std::string> parameters;  ///< In order.
};

struct HookedPass {
  const Pass& pass;
  std::size_t twist_count;
  const Hooks& hooks;
};

/// One pass, or columns and rows with one group size. The columns' hooks then bring the kernel function,
/// which sees their macros, and does tiles with run_tile() and run_row_tile().
KernelSource build_source(const std::string& name, const std::vector<HookedPass>& passes,
                          const Target& target);

}  // namespace lehmer::fft
