#include "planner/cost.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "builder/butterflies.hpp"

namespace lehmer::fft {
namespace {

double real(std::size_t count) { return static_cast<double>(count); }

// A maximum that is blurred towards the sum, for two things that overlap imperfectly.
double overlap(double a, double b, double sharpness) {
  return std::pow(std::pow(a, sharpness) + std::pow(b, sharpness), 1 / sharpness);
}

// What a task does, both ways if the route turns around; or the cycles that one of each takes.
struct Work {
  double arithmetic;
  double transfers;  // Of values, to and from local or global memory.
  double twiddle_loads;
  double visits;
  double carried_values;
  double carries;
};

double dot(const Work& a, const Work& b) {
  return a.arithmetic * b.arithmetic + a.transfers * b.transfers + a.twiddle_loads * b.twiddle_loads +
         a.visits * b.visits + a.carried_values * b.carried_values + a.carries * b.carries;
}

Work work_of_task(const Pass& pass, const Stage& stage) {
  const double values = real(stage.radix * stage.width), ways = pass.middle() != nullptr ? 2 : 1;
  const double visits = &stage == pass.middle() ? 1 : ways, twiddles = visits * real(stage.powers);
  const std::size_t instructions =
      butterfly_instructions(stage.radix) + (stage.powers > 0 ? 4 * (stage.radix - 1) : 0);
  const double products =
      pass.twisted() && stage.blocks > 1 && stage.prepared_blocks != stage.blocks ? twiddles : 0;
  const double carries = &stage == pass.middle() && !pass.starts_forward() ? 1 : 0;
  return {ways * real(stage.width * instructions) + 4 * products,
          2 * visits * values,
          twiddles + products,
          visits,
          carries * values,
          carries};
}

// The shortest run of bytes that the pass moves in one piece.
double shortest_run(const Pass& pass) {
  const std::size_t neighbours = std::max(pass.duty.time_neighbours, pass.duty.frequency_neighbours);
  if (neighbours <= pass.tile_sequences()) return 1e6;
  return real(pass.point_bytes * pass.tile_sequences()) * (pass.stages.back().mirrored ? 2 : 1);
}

// The constants in this namespace are a least-squares fit to several hundred squarings on an H100.
namespace gpu {

constexpr Work busy_cycles{0.46,  5.49, 0.319,
                           0.839, 34.4, 120};  // For which a warp occupies its compute unit,
constexpr Work latency_cycles{1.55, 5.4, 2.87,
                              13.7, 179, 0};  // and for which it runs if it has the unit alone.
constexpr double conflict_cycles = 1.43, memory_latency = 175, carry_latency = 5794;
constexpr double barrier_latency = 300;
constexpr double cycles_per_microsecond = 1980, launch_time = 2.63;
constexpr double group_overlap = 1.34, lone_overlap = 3.19, memory_overlap = 5;
constexpr double wave_share = 0.717;  // How far groups keep to whole waves.

struct TileCycles {
  double busy, latency;

  [[nodiscard]] double for_wave_of(std::size_t groups) const {
    return groups == 0 ? 0 : overlap(latency, real(groups) * busy, group_overlap);
  }
};

TileCycles tile_cycles(const Pass& pass, const Target& target) {
  const bool carries = pass.duty.route == Route::backward_and_forth;
  // Padding cannot avoid bank conflicts unless the fastest digit runs over whole rows of banks.
  const Stage& fastest = carries ? pass.stages.front() : pass.stages.back();
  const bool conflicts =
      fastest.radix * (pass.middle() != nullptr ? fastest.width : pass.scheme.sequences) % 8 != 0;
  double busy = 0, latency = memory_latency + (carries ? carry_latency : 0);
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    const double stalls = conflicts ? conflict_cycles * real(stage.radix * stage.width) : 0;
    busy += real(divide_up(stage.tasks, target.warp)) * (dot(work, busy_cycles) + stalls);
    latency += real(divide_up(stage.tasks, pass.scheme.group_size)) * dot(work, latency_cycles);
    // An inner stage with another radix straddles warps, and needs barriers for the whole group.
    if (stage.blocks > 1 && stage.span > 1 && !std::has_single_bit(stage.radix)) latency += barrier_latency;
  }
  return {busy, latency};
}

double compute_time(const Pass& pass, const Target& target, std::size_t resident) {
  const bool carries = pass.duty.route == Route::backward_and_forth;
  const TileCycles tile = tile_cycles(pass, target);
  const std::size_t groups = divide_up(pass.tiles() + (carries ? 1 : 0), target.compute_units);
  const double in_waves =
      real(groups / resident) * tile.for_wave_of(resident) + tile.for_wave_of(groups % resident);
  const double flowing =
      std::max(1.0, real(pass.tiles()) / real(target.compute_units * resident)) * tile.for_wave_of(resident);
  return std::lerp(flowing, in_waves, wave_share) / cycles_per_microsecond;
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
  constexpr double cached_megabytes = 60, cache_speed = 4.2, miss_speed = 4.1, request_bytes = 14,
                   units = 132;
  const double megabytes = 2e-6 * real(pass.duty.length * pass.duty.sequences * target.value_bytes());
  const double time = megabytes / cache_speed + std::max(0.0, megabytes - cached_megabytes) / miss_speed;
  // Memory moves sectors of 32 bytes, and part of one costs far more than the whole.
  const double partial_sectors = shortest_request(pass) < 32 ? 2.2 : 1;
  return time * partial_sectors * (1 + request_bytes / shortest_request(pass)) * units /
         real(target.compute_units);
}

double time(const Pass& pass, const Target& target) {
  const std::size_t resident = occupancy(pass, target).groups;
  if (resident == 0) return std::numeric_limits<double>::infinity();
  // A prepared factor does not fit in the registers beside 16 values.
  const double spills = pass.duty.multiplies() && pass.middle()->radix * pass.middle()->width > 10 ? 1.4 : 1;
  return launch_time + overlap(spills * compute_time(pass, target, resident), memory_time(pass, target),
                               resident > 1 ? memory_overlap : lone_overlap);
}

}  // namespace gpu

namespace cpu {

constexpr double launch_time = 15;

// Nanoseconds, from a least-squares fit to 440 squarings on a Zen 5, with AVX-512 and with AVX2.
struct BandPrices {
  Work work;
  double registers, spilled_register, crowding_register, tile;
  double value_beyond_first_cache, value_per_megabyte, parked_value;
};

const BandPrices& band_prices(const Pass& pass) {
  static constexpr BandPrices eight_lanes{{0.123, 0, 0, 0.8, 5.9, 10}, 32, 2.5, 0.92, 560, 0.5, 1.9, 12};
  static constexpr BandPrices four_lanes{{0.121, 0, 0, 0.54, 3.3, 3.4}, 16, 0.75, 0, 240, 0.36, 1.1, 23};
  return pass.lanes == 8 ? eight_lanes : four_lanes;
}

double tile_time_in_bands(const Pass& pass) {
  constexpr double first_cache_bytes = 32768;
  const BandPrices& price = band_prices(pass);
  double time = price.tile;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    const double registers = real(2 * stage.radix * stage.width);
    // Twiddles and temporaries need a quarter of the registers, and carrying needs half.
    const double spilled = work.visits * std::max(0.0, registers - 0.75 * price.registers);
    const double crowding = work.carries * std::max(0.0, registers - 0.5 * price.registers);
    time += real(stage.tasks) *
            (dot(work, price.work) + spilled * price.spilled_register + crowding * price.crowding_register);
  }
  const double bytes = real(pass.tile_bytes()),
               megabytes = bytes / (1 << 20) / (pass.works_in_place() ? 2 : 1);
  const double beyond_first_cache = std::clamp(std::log2(bytes / first_cache_bytes) / 2, 0.0, 1.0);
  time += real(pass.duty.length * pass.scheme.sequences) *
          (beyond_first_cache * price.value_beyond_first_cache + megabytes * price.value_per_megabyte);
  return time / 1000;
}

// Each stripe of the column pass has a tile that is finished later.
double parking_time(const Pass& pass) {
  if (!pass.duty.in_bands || pass.works_in_place()) return 0;
  return real(pass.duty.length * pass.scheme.sequences) * band_prices(pass).parked_value / 1000;
}

double tile_time(const Pass& pass, const Target& target) {
  if (pass.duty.in_bands) return tile_time_in_bands(pass);
  constexpr double cycles_per_microsecond = 3000;
  const double cache_pressure = real(pass.local_bytes()) / real(target.local_bytes);
  double cycles = 100;
  for (const Stage& stage : pass.stages) {
    const double spills = stage.radix > 8 ? 1.25 : 1;
    const Work price{0.4 * spills, 2 + cache_pressure, 1.5, 5, 50, 60};
    cycles += real(stage.tasks) * dot(work_of_task(pass, stage), price);
  }
  cycles += real(pass.duty.length * pass.tile_sequences()) * 6 * (1 + 200 / shortest_run(pass));
  return cycles / cycles_per_microsecond;
}

double time(const Pass& pass, const Target& target) {
  const double launches = pass.duty.route == Route::backward_and_forth ? 2 : 1;
  return launches * launch_time + parking_time(pass) +
         real(divide_up(pass.tiles(), target.compute_units)) * tile_time(pass, target);
}

}  // namespace cpu

}  // namespace

Occupancy occupancy(const Pass& pass, const Target& target) {
  constexpr std::size_t register_file = 65536, most_registers = 255, most_items = 2048, most_groups = 32;
  constexpr std::size_t schedulers = 4, reserved_bytes = 1024;
  const std::size_t wanted = std::min<std::size_t>(5 * pass.values_per_item() + 48, 128);
  const std::size_t items = pass.scheme.group_size;
  // Each scheduler has its own quarter of the registers, and takes whole warps.
  const std::size_t by_registers =
      register_file / schedulers / 32 / round_up(wanted, 8) * schedulers * 32 / items;
  const std::size_t by_memory =
      (target.local_bytes + 2 * reserved_bytes) / (pass.local_bytes() + reserved_bytes);
  const std::size_t useful = divide_up(pass.tiles() + 1, target.compute_units);
  const std::size_t groups = std::min({by_registers, by_memory, most_items / items, most_groups, useful});
  if (groups == 0) return {};
  const std::size_t registers = register_file / round_up(groups * items, 32 * schedulers) / 8 * 8;
  return {groups, std::min(registers, most_registers), groups * target.compute_units};
}

std::size_t prefetch_distance(const Pass& pass, const Target& target) {
  constexpr std::size_t cached_on_gpu = std::size_t{24} << 20, cached_on_cpu = std::size_t{16} << 20;
  const std::size_t bytes = pass.duty.length * pass.duty.sequences * target.point_bytes();
  if (pass.duty.in_bands) return bytes > cached_on_cpu ? 1 : 0;
  return target.compute_capability != 0 && bytes > cached_on_gpu ? occupancy(pass, target).wave / 4 : 0;
}

double estimated_time(const Pass& pass, const Target& target) {
  return target.shape == Shape::gpu ? gpu::time(pass, target) : cpu::time(pass, target);
}

double estimated_time_in_one_group(const Pass& pass, const Target& target) {
  const double tiles = real(divide_up(pass.duty.member_sequences, pass.tile_sequences()));
  if (target.shape == Shape::cpu) return cpu::parking_time(pass) + tiles * cpu::tile_time(pass, target);
  if (occupancy(pass, target).groups == 0) return std::numeric_limits<double>::infinity();
  return tiles * gpu::tile_cycles(pass, target).for_wave_of(1) / gpu::cycles_per_microsecond;
}

}  // namespace lehmer::fft
