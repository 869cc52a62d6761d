#include <algorithm>
#include <bit>
#include <cmath>

#include "planner/work.hpp"

namespace lehmer::fft::gpu {
namespace {

// A maximum that is blurred towards the sum, for two things that overlap imperfectly.
double overlap(double a, double b, double sharpness) {
  return std::pow(std::pow(a, sharpness) + std::pow(b, sharpness), 1 / sharpness);
}

constexpr double cycles_per_microsecond = 1980;
constexpr std::size_t sector_bytes = 32;

// NVIDIA's first cache gets what local memory leaves, in steps. A tile that is on its way needs room there,
// a whole line for each request. This is its share of that room.
double crowding(const Pass& pass, const Target& target, const KernelResources& kernel) {
  constexpr std::size_t step = 32 * 1024, beyond_steps = 4 * 1024, least_cache = 28 * 1024;
  constexpr double line_bytes = 128;
  if (target.compute_capability == 0) return 0;
  const std::size_t local_bytes = occupancy(kernel, target).groups * (kernel.local_bytes + reserved_bytes);
  const std::size_t steps = divide_up(target.local_bytes - beyond_steps, step);
  const std::size_t taken =
      std::min(divide_up(std::max(local_bytes, beyond_steps) - beyond_steps, step), steps);
  const double wanted = real(pass.tile_bytes()) * std::max(1.0, line_bytes / shortest_run(pass));
  return wanted / real(least_cache + (steps - taken) * step);
}

struct TileCycles {
  double busy, latency, group_overlap;

  [[nodiscard]] double for_wave_of(std::size_t groups) const {
    return groups == 0 ? 0 : overlap(latency, real(groups) * busy, group_overlap);
  }
};

TileCycles tile_cycles(const Pass& pass, const Prices& price, const Target& target) {
  // Padding cannot avoid bank conflicts unless the fastest digit runs over whole rows of banks.
  const Stage& fastest = pass.middle() != nullptr ? *pass.middle() : pass.stages.back();
  const bool conflicts =
      fastest.radix * (pass.middle() != nullptr ? fastest.width : pass.config.sequences) % 8 != 0;
  double busy = 0, latency = price.memory_latency;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage, target);
    const double stalls = conflicts ? price.conflict_cycles * real(stage.radix * stage.width) : 0;
    busy += real(divide_up(stage.tasks, target.warp)) * (dot(work, price.busy_cycles) + stalls);
    latency += price.stage_latency +
               real(divide_up(stage.tasks, pass.config.group_size)) * dot(work, price.latency_cycles);
    // An inner stage with another radix straddles warps, and needs barriers for the whole group.
    if (stage.blocks > 1 && stage.span > 1 && !std::has_single_bit(stage.radix))
      latency += price.barrier_latency;
    latency += real(2 * (pass.pieces - 1)) * price.barrier_latency;
  }
  return {busy, latency, price.group_overlap};
}

// The same for one request of a warp. An iteration's rows are long, but a caller's may not be.
double shortest_request(const Pass& pass) {
  if (pass.spec.iterates()) return shortest_run(pass);
  constexpr double ample = 256;
  const auto request = [&](std::size_t neighbours, std::size_t consecutive_points) {
    if (neighbours > pass.tile_sequences()) return std::min(ample, shortest_run(pass));
    const double bytes = real(neighbours * consecutive_points * pass.point_bytes);
    return bytes < ample / 2 ? bytes : ample;
  };
  const double in_time = request(pass.spec.time_neighbours, pass.stages.front().span);
  if (pass.middle() != nullptr) return in_time;
  return std::min(in_time, request(pass.spec.frequency_neighbours, pass.stages.back().step));
}

// Whether runs may start within a sector. An iteration's rows are aligned.
bool is_misaligned(const Pass& pass) {
  const auto straddles = [&](std::size_t neighbours) {
    return neighbours > pass.tile_sequences() && neighbours * pass.point_bytes % sector_bytes != 0;
  };
  return !pass.spec.iterates() && (straddles(pass.spec.time_neighbours) ||
                                   (pass.middle() == nullptr && straddles(pass.spec.frequency_neighbours)));
}

double memory_time(const Pass& pass, const Prices& price, const Target& target) {
  constexpr double units = 132;
  const double megabytes = 2e-6 * real(pass.spec.length * pass.spec.sequences * target.value_bytes());
  const double missed = std::max(0.0, megabytes - price.cached_megabytes * target.rates.cache_size);
  // The cache's speed goes with the compute units.
  const double time = (megabytes - missed) / price.cache_speed * units / real(target.compute_units) +
                      missed * (1 / price.cache_speed + 1 / price.miss_speed) * target.rates.memory_time;
  // Memory moves whole sectors, and part of one costs far more than the whole.
  const double partial_sectors = shortest_request(pass) < sector_bytes ? 2.2 : 1;
  const double straddling = is_misaligned(pass) && !pass.twisted() ? 3 : 1;
  return time * partial_sectors * (1 + straddling * price.request_bytes / shortest_request(pass));
}

std::size_t tiles_per_unit(const Pass& pass, const Target& target) {
  return divide_up(KernelResources(pass).tiles, target.compute_units);
}

}  // namespace

double pass_time(const Pass& pass, const KernelResources& kernel, const Prices& price, const Target& target) {
  const Occupancy room = occupancy(kernel, target);
  if (room.groups == 0) return std::numeric_limits<double>::infinity();
  const std::size_t per_unit = tiles_per_unit(pass, target);
  const std::size_t resident = std::min(room.groups, per_unit);

  constexpr double harmless_share = 2.5;
  const double cache_share = crowding(pass, target, kernel);
  TileCycles tile = tile_cycles(pass, price, target);
  tile.latency += price.crowding_latency * std::max(0.0, cache_share - harmless_share);
  const double in_waves =
      real(per_unit / resident) * tile.for_wave_of(resident) + tile.for_wave_of(per_unit % resident);
  const double flowing =
      std::max(1.0, real(pass.tiles()) / real(target.compute_units * resident)) * tile.for_wave_of(resident);
  const double cycles = std::lerp(flowing, in_waves, price.wave_share);
  // A prepared factor does not fit in the registers beside 16 values.
  const double spills = pass.spec.multiplies() && pass.middle()->radix * pass.middle()->width > 10 ? 1.4 : 1;

  // On an H200, misaligned passes suffer more from a small first cache, and from having a unit alone.
  const double stalls = is_misaligned(pass) ? 1 + 0.02 * cache_share : 1;
  const double alone = is_misaligned(pass) && resident == 1 ? 1.1 : 1;

  return price.changeover_time + (1 + price.surcharge) * alone *
                                     overlap(spills * stalls * cycles / cycles_per_microsecond,
                                             memory_time(pass, price, target),
                                             resident > 1 ? price.memory_overlap : price.lone_overlap);
}

double tile_time(const Pass& pass, const Prices& price, const Target& target) {
  if (occupancy(pass, target).groups == 0) return std::numeric_limits<double>::infinity();
  return tile_cycles(pass, price, target).for_wave_of(1) / cycles_per_microsecond;
}

double first_cache_load(const Pass& pass, const KernelResources& kernel, const Target& target) {
  return real(std::min(occupancy(kernel, target).groups, tiles_per_unit(pass, target))) *
         crowding(pass, target, kernel);
}

}  // namespace lehmer::fft::gpu
