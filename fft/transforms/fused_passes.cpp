#include "transforms/fused_passes.hpp"

#include <algorithm>

#include <fft_kernels.hpp>

#include "engine/spectrum.hpp"

namespace lehmer::fft {

bool fuses_passes(const PlanChoice& choice, const Target& target) {
  constexpr std::size_t most_bytes_per_unit = 16 * 1024;
  const Problem& problem = choice.problem;
  const std::size_t bytes = problem.points * problem.interleaved * problem.batch * target.point_bytes();
  // Half of a unit's local memory and registers leaves room for whatever the other pass needs. A large
  // prime's butterfly may need twice the registers.
  const std::size_t most_items = is_smooth(problem.points) ? 512 : 256;
  const auto is_modest = [&](const PassConfig& config) {
    return config.group_size <= most_items &&
           2 * config.length() * config.sequences * target.point_bytes() <= target.local_bytes;
  };
  return target.groups_may_wait && bytes <= most_bytes_per_unit * target.compute_units &&
         choice.configs.size() == 2 && std::ranges::all_of(choice.configs, is_modest);
}

void add_fused_passes(const Runtime& runtime, LaunchList& launches, const LoadedPass& columns,
                      const LoadedPass& rows, const FusedPasses& fused) {
  const std::size_t column_tiles = columns.pass.tiles();
  launches.reserve(Store::between_passes,
                   fused.scratch_points * columns.pass.point_bytes + column_tiles * sizeof(cl_long));
  const auto on_scratch = [](const Walk& walk) {
    return SpectrumPasses::buffer_hooks(walk.line, walk.stride);
  };
  Hooks column_hooks = port_hooks(columns.pass, fused.from, {}, on_scratch(fused.column_walk));
  column_hooks.parameters["epoch"] = "long";
  const Hooks row_hooks = port_hooks(rows.pass, {}, fused.to, on_scratch(fused.row_walk));
  const KernelFunction function{kernels::fused_passes, {{"FLAGS_START", fused.scratch_points}}};
  launches.add({.kernel = {runtime, "fused_passes", columns, column_hooks, rows, row_hooks, function},
                .sequences = columns.pass.spec.sequences,
                .from = fused.from,
                .to = fused.to,
                .groups = column_tiles + rows.pass.tiles()});
}

}  // namespace lehmer::fft
