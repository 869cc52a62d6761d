#include "jobs/relay.hpp"

#include <algorithm>
#include <utility>

#include <fft_kernels.hpp>

namespace lehmer::fft {

bool runs_as_relay(const Design& design, const Target& target) {
  constexpr std::size_t most_bytes_per_unit = 16 * 1024;
  const Problem& problem = design.problem;
  const std::size_t bytes = problem.points * problem.interleaved * problem.batch * target.point_bytes();
  // Half of a unit's local memory and registers leaves room for whatever the other pass needs.
  const auto is_modest = [&](const Scheme& scheme) {
    return scheme.group_size <= 512 &&
           2 * scheme.length() * scheme.sequences * target.point_bytes() <= target.local_bytes;
  };
  return target.groups_may_wait && bytes <= most_bytes_per_unit * target.compute_units &&
         design.schemes.size() == 2 && std::ranges::all_of(design.schemes, is_modest);
}

void add_relay(const Runtime& runtime, Schedule& schedule, const LoadedPass& columns, const LoadedPass& rows,
               const Relay& relay) {
  using std::to_string;
  const std::size_t column_tiles = columns.pass.tiles();
  schedule.reserve(Store::between_passes,
                   relay.scratch_points * columns.pass.point_bytes + column_tiles * sizeof(cl_long));
  Hooks column_hooks = port_hooks(relay.from, relay.to);
  const Hooks row_hooks{.load = "load_rows", .store = std::exchange(column_hooks.store, "store_columns")};
  column_hooks.entry = kernels::relay;
  column_hooks.sources.push_back(kernels::between_passes);
  column_hooks.parameters.insert({{"spectrum", "global Complex *"}, {"launch_number", "long"}});
  column_hooks.definitions.insert({{"COLUMN_START(x)", expression(relay.column_walk.line)},
                                   {"COLUMN_STRIDE", to_string(relay.column_walk.stride)},
                                   {"ROW_START(x)", expression(relay.row_walk.line)},
                                   {"ROW_STRIDE", to_string(relay.row_walk.stride)},
                                   {"COLUMN_TILES", to_string(column_tiles)},
                                   {"FLAGS_START", to_string(relay.scratch_points)}});
  schedule.add({.kernel = {runtime, "relay", columns, column_hooks, rows, row_hooks},
                .sequences = columns.pass.duty.sequences,
                .from = relay.from,
                .to = relay.to,
                .groups = column_tiles + rows.pass.tiles()});
}

}  // namespace lehmer::fft
