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

// Least-squares fits to several hundred plans each on an H100.
struct Prices {
  Work busy_cycles;     // For which a warp occupies its compute unit,
  Work latency_cycles;  // and for which it runs if it has the unit alone.
  double conflict_cycles, memory_latency, stage_latency, barrier_latency, crowding_latency;
  double group_overlap, lone_overlap, memory_overlap;
  double wave_share;  // How far groups keep to whole waves.
  double cached_megabytes, cache_speed, miss_speed, request_bytes;
  double changeover_time;  // From one pass to the next.
  // Shares that a squaring adds to a pass's time.
  struct {
    double reused_mailboxes, million_carries, cache_share, many_columns, further_round;
    double more_pairs, unprepared_twiddles, few_registers;
  } surcharge;
};

constexpr Prices of_a_transform{.busy_cycles = {0.46, 5.49, 0.319, 0.839},
                                .latency_cycles = {1.55, 5.4, 2.87, 13.7},
                                .conflict_cycles = 1.43,
                                .memory_latency = 175,
                                .barrier_latency = 300,
                                .group_overlap = 1.34,
                                .lone_overlap = 3.19,
                                .memory_overlap = 5,
                                .wave_share = 0.717,
                                .cached_megabytes = 60,
                                .cache_speed = 4.2,
                                .miss_speed = 4.1,
                                .request_bytes = 14,
                                .changeover_time = 2.63};

constexpr Prices of_a_squaring{
    .busy_cycles = {0.381, 5.14, 0.199, 0.691, 6.59, 47.3},
    .latency_cycles = {1.04, 3.62, 1.75, 15.1, 195, 1270},
    .conflict_cycles = 1.12,
    .memory_latency = 70.2,
    .barrier_latency = 62.7,
    .crowding_latency = 4250,
    .group_overlap = 1.07,
    .lone_overlap = 2.18,
    .memory_overlap = 7.87,
    .wave_share = 0.275,
    .cached_megabytes = 63.7,
    .cache_speed = 4.51,
    .miss_speed = 15.1,
    .request_bytes = 10.1,
    .changeover_time = 4.15,
    .surcharge = {.reused_mailboxes = 0.187, .more_pairs = 0.097, .unprepared_twiddles = 0.0829}};

const Prices& launched_prices(const Pass& pass) { return pass.duty.centred ? of_a_squaring : of_a_transform; }

Prices lockstep_prices(const Pass& pass, const Demand& kernel, const Target& target) {
  Prices price{.busy_cycles = {0.442, 2.75, 0.203, 0.643, 11.8, 64.1},
               .latency_cycles = {1.32, 2.88, 1.69, 11.1, 231, 1110},
               .conflict_cycles = 0.39,
               .memory_latency = 70,
               .stage_latency = 78,
               .barrier_latency = 50.7,
               .crowding_latency = 3380,
               .group_overlap = 0.985,
               .lone_overlap = 2.23,
               .memory_overlap = 11,
               .cached_megabytes = 96,
               .cache_speed = 5.44,
               .miss_speed = 20,
               .request_bytes = 60.8,
               .surcharge = {.reused_mailboxes = 0.29,
                             .cache_share = 0.0317,
                             .many_columns = 0.152,
                             .more_pairs = 0.0764,
                             .unprepared_twiddles = 0.0812}};
  if (pass.duty.sequences > pass.duty.member_sequences) {  // Other members of the batch fill the gaps.
    price.changeover_time = 0.239;
    price.memory_latency += 610;
    price.surcharge.many_columns = 0;
    price.surcharge.further_round = 0.223;  // Each loads the word table again.
  } else if (!fits_at_once(kernel, target)) {
    price.wave_share = 0.131;
    price.changeover_time = 1.87;
    price.surcharge.million_carries = 0.141;
  } else {  // Groups stay.
    price.wave_share = 1;
    price.changeover_time = 0.541 + 0.00164 * real(kernel.tiles);
    price.memory_latency += 13890 / real(kernel.items);
    price.surcharge.more_pairs += 0.154;
    price.surcharge.few_registers = 0.0177;
  }
  return price;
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

TileCycles tile_cycles(const Pass& pass, const Prices& price, const Target& target) {
  // Padding cannot avoid bank conflicts unless the fastest digit runs over whole rows of banks.
  const Stage& fastest = pass.middle() != nullptr ? *pass.middle() : pass.stages.back();
  const bool conflicts =
      fastest.radix * (pass.middle() != nullptr ? fastest.width : pass.scheme.sequences) % 8 != 0;
  double busy = 0, latency = price.memory_latency;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    const double stalls = conflicts ? price.conflict_cycles * real(stage.radix * stage.width) : 0;
    busy += real(divide_up(stage.tasks, target.warp)) * (dot(work, price.busy_cycles) + stalls);
    latency += price.stage_latency +
               real(divide_up(stage.tasks, pass.scheme.group_size)) * dot(work, price.latency_cycles);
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

double memory_time(const Pass& pass, const Prices& price, const Target& target) {
  constexpr double units = 132;
  const double megabytes = 2e-6 * real(pass.duty.length * pass.duty.sequences * target.value_bytes());
  const double time =
      megabytes / price.cache_speed + std::max(0.0, megabytes - price.cached_megabytes) / price.miss_speed;
  // Memory moves sectors of 32 bytes, and part of one costs far more than the whole.
  const double partial_sectors = shortest_request(pass) < 32 ? 2.2 : 1;
  return time * partial_sectors * (1 + price.request_bytes / shortest_request(pass)) * units /
         real(target.compute_units);
}

// Columns that need several waves reuse their mailboxes. Otherwise all their carries take room in the cache.
double carrying_surcharge(const Pass& pass, const Prices& price, const Occupancy& room, double cache_shares) {
  const auto& rate = price.surcharge;
  const double millions = real(pass.tiles() * pass.duty.length) / 1e6;
  return (pass.member_tiles() >= room.wave ? rate.reused_mailboxes : rate.million_carries * millions) +
         rate.cache_share * cache_shares + (pass.scheme.sequences >= 8 ? rate.many_columns : 0) +
         rate.further_round * real(divide_up(pass.middle()->tasks, pass.scheme.group_size) - 1);
}

// Each pair of rows has its own twiddles, and an inner stage may have too many to prepare.
double row_surcharge(const Pass& pass, const Prices& price) {
  const bool multiplies_twiddles = std::ranges::any_of(pass.stages, [](const Stage& stage) {
    return stage.blocks > 1 && stage.span > 1 && stage.prepared_blocks != stage.blocks;
  });
  return price.surcharge.more_pairs * std::log2(real(pass.scheme.sequences) / 2) +
         (multiplies_twiddles ? price.surcharge.unprepared_twiddles : 0);
}

double surcharge(const Pass& pass, const Prices& price, const Occupancy& room, double cache_shares) {
  if (pass.middle() == nullptr) return 0;
  return (pass.starts_forward() ? row_surcharge(pass, price)
                                : carrying_surcharge(pass, price, room, cache_shares)) +
         (room.registers <= 128 ? price.surcharge.few_registers : 0);
}

double time_of(const Pass& pass, const Demand& kernel, const Prices& price, const Target& target) {
  const Occupancy room = occupancy(kernel, target);
  if (room.groups == 0) return std::numeric_limits<double>::infinity();
  const std::size_t tiles = Demand(pass).tiles, per_unit = divide_up(tiles, target.compute_units);
  const std::size_t resident = std::min(room.groups, per_unit);

  constexpr double harmless_share = 2.5;
  const double cache_share = crowding(pass, target, room.groups * (kernel.local_bytes + reserved_bytes));
  TileCycles tile = tile_cycles(pass, price, target);
  tile.latency += price.crowding_latency * std::max(0.0, cache_share - harmless_share);
  const double in_waves =
      real(per_unit / resident) * tile.for_wave_of(resident) + tile.for_wave_of(per_unit % resident);
  const double flowing =
      std::max(1.0, real(pass.tiles()) / real(target.compute_units * resident)) * tile.for_wave_of(resident);
  const double cycles = std::lerp(flowing, in_waves, price.wave_share);
  // A prepared factor does not fit in the registers beside 16 values.
  const double spills = pass.duty.multiplies() && pass.middle()->radix * pass.middle()->width > 10 ? 1.4 : 1;

  return price.changeover_time + (1 + surcharge(pass, price, room, real(resident) * cache_share)) *
                                     overlap(spills * cycles / cycles_per_microsecond,
                                             memory_time(pass, price, target),
                                             resident > 1 ? price.memory_overlap : price.lone_overlap);
}

}  // namespace

double launched_time(const Pass& pass, const Target& target) {
  return time_of(pass, Demand(pass), launched_prices(pass), target);
}

double time_in_lockstep(const Pass& pass, const Demand& kernel, const Target& target) {
  return time_of(pass, kernel, lockstep_prices(pass, kernel, target), target);
}

double time_in_one_group(const Pass& pass, const Target& target) {
  if (occupancy(pass, target).groups == 0) return std::numeric_limits<double>::infinity();
  return real(pass.member_tiles()) * tile_cycles(pass, launched_prices(pass), target).for_wave_of(1) /
         cycles_per_microsecond;
}

}  // namespace lehmer::fft::gpu
