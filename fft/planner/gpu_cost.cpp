#include "planner/gpu_cost.hpp"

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

// Least-squares fits to several hundred plans on an H100.
struct Prices {
  Work busy_cycles;     // For which a warp occupies its compute unit,
  Work latency_cycles;  // and for which it runs if it has the unit alone.
  double conflict_cycles, memory_latency, barrier_latency, crowding_latency;
  double group_overlap, lone_overlap, memory_overlap;
  double wave_share;  // How far groups keep to whole waves.
  double cached_megabytes, cache_speed, miss_speed, request_bytes;
  double launch_time;
};

const Prices& prices(const Pass& pass) {
  static constexpr Prices transform{.busy_cycles = {0.46, 5.49, 0.319, 0.839},
                                    .latency_cycles = {1.55, 5.4, 2.87, 13.7},
                                    .conflict_cycles = 1.43,
                                    .memory_latency = 175,
                                    .barrier_latency = 300,
                                    .crowding_latency = 0,
                                    .group_overlap = 1.34,
                                    .lone_overlap = 3.19,
                                    .memory_overlap = 5,
                                    .wave_share = 0.717,
                                    .cached_megabytes = 60,
                                    .cache_speed = 4.2,
                                    .miss_speed = 4.1,
                                    .request_bytes = 14,
                                    .launch_time = 2.63};
  static constexpr Prices squaring{.busy_cycles = {0.474, 2.7, 0.235, 0.822, 2.98, 47.1},
                                   .latency_cycles = {2.39, 2.17, 1.81, 16.6, 212, 987},
                                   .conflict_cycles = 1.05,
                                   .memory_latency = 75.9,
                                   .barrier_latency = 181,
                                   .crowding_latency = 5290,
                                   .group_overlap = 1.06,
                                   .lone_overlap = 1.64,
                                   .memory_overlap = 2.83,
                                   .wave_share = 0.202,
                                   .cached_megabytes = 50.2,
                                   .cache_speed = 5.51,
                                   .miss_speed = 14.2,
                                   .request_bytes = 8.7,
                                   .launch_time = 4.78};
  return pass.duty.centred ? squaring : transform;
}

bool is_batch(const Pass& pass) { return pass.duty.sequences > pass.duty.member_sequences; }

// What depends on how groups go from one pass to the next.
struct Changeover {
  double time, wave_share, tile_latency = 0;
  double per_million_carries = 0;  // That lie in the cache at once. A share of the pass's time,
  double more_pairs = 0;           // as is this, for each doubling of a tile's rows.
};

Changeover changeover_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target) {
  constexpr Changeover of_a_batch{.time = 0.171, .wave_share = 0, .tile_latency = 353},
      of_waves{.time = 1.76, .wave_share = 0.225, .per_million_carries = 0.0876};
  constexpr double meeting_time = 0.65, meeting_time_per_group = 0.00128, start_latency = 4860;
  if (is_batch(pass)) return of_a_batch;
  if (kernel.tiles > fewest_groups_at_once(kernel, target)) return of_waves;
  return {.time = meeting_time + meeting_time_per_group * real(kernel.tiles),
          .wave_share = 1,
          .tile_latency = start_latency / real(kernel.items),
          .more_pairs = 0.21};
}

// NVIDIA's first cache gets what local memory leaves, in steps. A tile that is on its way needs room there,
// a whole line for each request. This is its share of that room.
double crowding(const Pass& pass, const Target& target, std::size_t local_bytes) {
  constexpr std::size_t step = 32 * 1024, beyond_steps = 4 * 1024, least_cache = 28 * 1024;
  constexpr double line_bytes = 128;
  if (target.compute_capability == 0) return 0;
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

TileCycles tile_cycles(const Pass& pass, const Target& target) {
  const Prices& price = prices(pass);
  // Padding cannot avoid bank conflicts unless the fastest digit runs over whole rows of banks.
  const Stage& fastest = pass.middle() != nullptr ? *pass.middle() : pass.stages.back();
  const bool conflicts =
      fastest.radix * (pass.middle() != nullptr ? fastest.width : pass.scheme.sequences) % 8 != 0;
  double busy = 0, latency = price.memory_latency;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    const double stalls = conflicts ? price.conflict_cycles * real(stage.radix * stage.width) : 0;
    busy += real(divide_up(stage.tasks, target.warp)) * (dot(work, price.busy_cycles) + stalls);
    latency += real(divide_up(stage.tasks, pass.scheme.group_size)) * dot(work, price.latency_cycles);
    // An inner stage with another radix straddles warps, and needs barriers for the whole group.
    if (stage.blocks > 1 && stage.span > 1 && !std::has_single_bit(stage.radix))
      latency += price.barrier_latency;
  }
  return {busy, latency, price.group_overlap};
}

// The same for one request of a warp. A squaring's rows are long and aligned, but a caller's may be neither.
double shortest_request(const Pass& pass) {
  if (pass.duty.centred) return shortest_run(pass);
  constexpr double ample = 256;
  const auto request = [&](std::size_t neighbours, std::size_t consecutive_points) {
    const double row = real(neighbours * pass.point_bytes);
    if (neighbours <= pass.tile_sequences())
      return row * real(consecutive_points) < ample / 2 ? row * real(consecutive_points) : ample;
    return std::min(ample, shortest_run(pass) / (std::fmod(row, 32) == 0 ? 1 : 2));
  };
  const double in_time = request(pass.duty.time_neighbours, pass.stages.front().span);
  if (pass.middle() != nullptr) return in_time;
  return std::min(in_time, request(pass.duty.frequency_neighbours, pass.stages.back().blocks));
}

double memory_time(const Pass& pass, const Target& target) {
  constexpr double units = 132;
  const Prices& price = prices(pass);
  const double megabytes = 2e-6 * real(pass.duty.length * pass.duty.sequences * target.value_bytes());
  const double time =
      megabytes / price.cache_speed + std::max(0.0, megabytes - price.cached_megabytes) / price.miss_speed;
  // Memory moves sectors of 32 bytes, and part of one costs far more than the whole.
  const double partial_sectors = shortest_request(pass) < 32 ? 2.2 : 1;
  return time * partial_sectors * (1 + price.request_bytes / shortest_request(pass)) * units /
         real(target.compute_units);
}

// Columns that need several waves reuse their mailboxes, and a batch's load their word table in every round.
double carrying_surcharge(const Pass& pass, const Occupancy& room, double cache_shares,
                          const Changeover& changeover) {
  constexpr double reuse = 0.242, per_share = 0.0243, per_round = 0.269, many_columns = 0.205;
  const double millions = real(pass.tiles() * pass.duty.length) / 1e6;
  const double mail = pass.member_tiles() >= room.wave ? reuse : changeover.per_million_carries * millions;
  const double always = 1 + mail + per_share * cache_shares;
  if (is_batch(pass))
    return always + per_round * real(divide_up(pass.middle()->tasks, pass.scheme.group_size) - 1);
  return always + (pass.scheme.sequences >= 8 ? many_columns : 0);
}

// Each pair of rows has its own twiddles, and an inner stage may have too many to prepare.
double squaring_surcharge(const Pass& pass, const Changeover& changeover) {
  constexpr double more_pairs = 0.0565, unprepared = 0.0718;
  const bool multiplies_twiddles = std::ranges::any_of(pass.stages, [](const Stage& stage) {
    return stage.blocks > 1 && stage.span > 1 && stage.prepared_blocks != stage.blocks;
  });
  return 1 + (more_pairs + changeover.more_pairs) * std::log2(real(pass.scheme.sequences) / 2) +
         (multiplies_twiddles ? unprepared : 0);
}

double surcharge(const Pass& pass, const Occupancy& room, double cache_shares, const Changeover& changeover) {
  if (!pass.duty.centred || pass.middle() == nullptr) return 1;
  return pass.starts_forward() ? squaring_surcharge(pass, changeover)
                               : carrying_surcharge(pass, room, cache_shares, changeover);
}

double time_of(const Pass& pass, const Demand& kernel, const Target& target, const Changeover& changeover) {
  const Prices& price = prices(pass);
  const Occupancy room = occupancy(kernel, target);
  if (room.groups == 0) return std::numeric_limits<double>::infinity();
  const std::size_t tiles = Demand(pass).tiles, per_unit = divide_up(tiles, target.compute_units);
  const std::size_t resident = std::min(room.groups, per_unit);

  constexpr double harmless_share = 2.29;
  const double cache_share = crowding(pass, target, room.groups * (kernel.local_bytes + reserved_bytes));
  TileCycles tile = tile_cycles(pass, target);
  tile.latency +=
      changeover.tile_latency + price.crowding_latency * std::max(0.0, cache_share - harmless_share);
  const double in_waves =
      real(per_unit / resident) * tile.for_wave_of(resident) + tile.for_wave_of(per_unit % resident);
  const double flowing =
      std::max(1.0, real(pass.tiles()) / real(target.compute_units * resident)) * tile.for_wave_of(resident);
  const double cycles = std::lerp(flowing, in_waves, changeover.wave_share);
  // A prepared factor does not fit in the registers beside 16 values.
  const double spills = pass.duty.multiplies() && pass.middle()->radix * pass.middle()->width > 10 ? 1.4 : 1;

  return changeover.time + surcharge(pass, room, real(resident) * cache_share, changeover) *
                               overlap(spills * cycles / cycles_per_microsecond, memory_time(pass, target),
                                       resident > 1 ? price.memory_overlap : price.lone_overlap);
}

}  // namespace

double launched_time(const Pass& pass, const Target& target) {
  const Prices& price = prices(pass);
  return time_of(pass, Demand(pass), target, {price.launch_time, price.wave_share});
}

double time_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target) {
  return time_of(pass, kernel, target, changeover_in_lockstep(pass, kernel, target));
}

double time_in_one_group(const Pass& pass, const Target& target) {
  if (occupancy(pass, target).groups == 0) return std::numeric_limits<double>::infinity();
  return real(pass.member_tiles()) * tile_cycles(pass, target).for_wave_of(1) / cycles_per_microsecond;
}

}  // namespace lehmer::fft::gpu
