#include "jobs/signal_hooks.hpp"

#include <fft_kernels.hpp>

namespace lehmer::fft {

void load_signal(Hooks& hooks, const Placement& placement) {
  hooks.load = placement.real ? "load_real" : "load_complex";
  hooks.definitions["SOURCE_START(x)"] = expression(placement.start);
  hooks.definitions["SOURCE_STRIDE"] = std::to_string(placement.stride);
  hooks.parameters.insert({{"source", "const global double *"}, {"source_factor", "Complex"}});
  hooks.sources.push_back(kernels::load_signal);
}

void store_signal(Hooks& hooks, const Placement& placement) {
  hooks.store = placement.real ? "store_real" : "store_complex";
  hooks.definitions["TARGET_START(x)"] = expression(placement.start);
  hooks.definitions["TARGET_STRIDE"] = std::to_string(placement.stride);
  hooks.parameters.insert({{"target", "global double *"}, {"target_factor", "Complex"}});
  hooks.sources.push_back(kernels::store_signal);
}

Placement dense_placement(std::size_t length, std::size_t inner, std::size_t sequences) {
  return {{{inner, 1}, {sequences / inner, length * inner}}, inner};
}

}  // namespace lehmer::fft
