#include "engine/occupancy.hpp"

#include <algorithm>

namespace lehmer::fft {
namespace {

constexpr std::size_t most_items = 2048, most_groups = 32, register_file = 65536;  // On a unit.
constexpr std::size_t most_registers = 255;                                        // For an item.

// An iteration's tiles are large enough for their padding to matter before it has been worked out. It comes
// to about a slot for each middle task.
std::size_t expected_values(const Pass& pass) {
  const bool awaits_padding = pass.slot_of_sequence.empty() && pass.lanes == 1 && pass.stages.size() > 1;
  const bool is_large = pass.spec.iterates() && pass.middle() != nullptr;
  return pass.values_in_local_memory(pass.value_slots +
                                     (awaits_padding && is_large ? pass.middle()->tasks : 0));
}

// Only the butterfly of a large prime is worth more than 128.
std::size_t wanted_registers(const Pass& pass) {
  const std::size_t butterfly = std::ranges::max(pass.config.radices) * pass.point_bytes / 4;
  return std::clamp(butterfly * 3 / 2 + 32, std::min(5 * pass.values_per_item() + 48, 128UZ), most_registers);
}

}  // namespace

KernelResources::KernelResources(const Pass& pass)
    : items(pass.config.group_size),
      registers(wanted_registers(pass)),
      local_bytes(pass.local_bytes_for(expected_values(pass) + pass.twiddle_slots)),
      tiles(pass.tiles() + pass.spec.hook.spare_groups),
      held_bytes(pass.pieces > 1 ? pass.tile_bytes() : 0) {}

KernelResources::KernelResources(const Pass& first, const Pass& second)
    : items(first.config.group_size),
      registers(std::max(wanted_registers(first), wanted_registers(second))),
      local_bytes(first.local_bytes_for(std::max(expected_values(first), expected_values(second)) +
                                        std::max(first.twiddle_slots, second.twiddle_slots))),
      tiles(std::max(KernelResources(first).tiles, KernelResources(second).tiles)),
      held_bytes(std::max(KernelResources(first).held_bytes, KernelResources(second).held_bytes)) {}

std::size_t groups_in_local_memory(const KernelResources& kernel, const Target& target) {
  return (target.local_bytes + 2 * reserved_bytes) / (kernel.local_bytes + reserved_bytes);
}

Occupancy occupancy(const KernelResources& kernel, const Target& target) {
  constexpr std::size_t schedulers = 4;
  const std::size_t items = kernel.items;
  // Each scheduler has its own quarter of the registers, and takes whole warps.
  const std::size_t by_registers =
      register_file / schedulers / 32 / round_up(kernel.registers, 8) * schedulers * 32 / items;
  const std::size_t by_memory =
      std::max(groups_in_local_memory(kernel, target), 1UZ);  // Padding can be left out.
  const std::size_t useful = divide_up(kernel.tiles, target.compute_units);
  const std::size_t groups = std::min({by_registers, by_memory, most_items / items, most_groups, useful});
  if (groups == 0) return {};
  const std::size_t registers = register_file / round_up(groups * items, 32 * schedulers) / 8 * 8;
  return {groups, std::min(registers, most_registers), groups * target.compute_units};
}

// Only the driver knows how many registers a kernel takes, but it takes more than a tile that stays in them.
std::size_t most_groups_at_once(const KernelResources& kernel, const Target& target) {
  constexpr std::size_t largest_local_memory = 228 * 1024;  // Of any unit, whatever the target's limit.
  if (target.compute_capability == 0) return std::numeric_limits<std::size_t>::max();
  return std::min({largest_local_memory / kernel.local_bytes, 4 * register_file / (kernel.held_bytes + 1),
                   most_items / kernel.items, most_groups}) *
         target.compute_units;
}

// Only NVIDIA's occupancy is known, and some of its units hold no more than 16 groups.
bool fits_at_once(const KernelResources& kernel, const Target& target) {
  const std::size_t assured = target.compute_capability != 0 ? 16 : 1;
  return kernel.tiles <= std::min(occupancy(kernel, target).groups, assured) * target.compute_units;
}

std::size_t prefetch_distance(const Pass& pass, const Target& target) {
  constexpr std::size_t mib = 1 << 20, cached_on_cpu = 16 * mib;
  const std::size_t cached_on_gpu =
      (pass.spec.iterates() ? 38 : 24) * mib;  // An iteration has only one buffer.
  const std::size_t bytes = pass.spec.length * pass.spec.sequences * target.point_bytes();
  if (pass.spec.in_simd_blocks) return bytes > cached_on_cpu ? 1 : 0;
  return target.compute_capability != 0 &&
                 static_cast<double>(bytes) > static_cast<double>(cached_on_gpu) * target.rates.cache_size
             ? occupancy(pass, target).wave / 4
             : 0;
}

}  // namespace lehmer::fft
