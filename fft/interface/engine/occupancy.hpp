// How many of a kernel's groups a device runs at once.
#pragma once

#include "engine/pass.hpp"

namespace lehmer::fft {

struct Occupancy {
  std::size_t groups;     ///< At once on a compute unit; 0 if the pass needs too many registers.
  std::size_t registers;  ///< For each item.
  std::size_t wave;       ///< Groups at once on the device.
};

/// Local memory that a group takes besides its own.
constexpr std::size_t reserved_bytes = 1024;

/// What a kernel asks of the device.
struct KernelResources {
  explicit KernelResources(const Pass& pass);
  /// The passes have one group size, and use the same local arrays.
  KernelResources(const Pass& first, const Pass& second);

  std::size_t items, registers, local_bytes, tiles;  ///< The registers are for each item.
  std::size_t held_bytes;                            ///< Of a tile that stays in registers.
};

std::size_t groups_in_local_memory(const KernelResources& kernel, const Target& target);

Occupancy occupancy(const KernelResources& kernel, const Target& target);
inline Occupancy occupancy(const Pass& pass, const Target& target) {
  return occupancy(KernelResources(pass), target);
}

/// A wave is an estimate, and this is a bound.
std::size_t most_groups_at_once(const KernelResources& kernel, const Target& target);

/// Whether the device is sure to hold a group for every tile.
bool fits_at_once(const KernelResources& kernel, const Target& target);

/// How many tiles ahead groups should prefetch; 0 where it does not pay.
std::size_t prefetch_distance(const Pass& pass, const Target& target);

}  // namespace lehmer::fft
