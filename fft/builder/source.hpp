// The one builder: a pass and its hooks become OpenCL C.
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

KernelSource build_source(const std::string& name, const Pass& pass, std::size_t twist_count, Hooks hooks,
                          const Target& target);

}  // namespace lehmer::fft
