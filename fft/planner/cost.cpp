#include "planner/cost.hpp"

#include <algorithm>
#include <cmath>

#include "builder/butterflies.hpp"

namespace lehmer::fft {
namespace {

double real(std::size_t count) { return static_cast<double>(count); }

// A maximum that is blurred towards the sum, for two things that overlap imperfectly.
double overlap(double a, double b, double sharpness) {
  return std::pow(std::pow(a, sharpness) + std::pow(b, sharpness), 1 / sharpness);
}

struct Work {
  double arithmetic;  // Instructions,
  double transfers;   // and values read or written.
};

// For one task, both ways if the route turns around.
Work work_of_task(const Pass& pass, const Stage& stage) {
  const double values = real(stage.radix * stage.width), ways = pass.middle() != nullptr ? 2 : 1;
  const double twiddles = real(stage.powers), products = stage.powers > 0 ? real(stage.radix - 1) : 0;
  const bool twiddles_are_products =
      pass.twisted() && stage.blocks > 1 && stage.prepared_blocks != stage.blocks;
  const double twiddle_fetches = &stage == pass.middle() ? 1 : ways;
  Work work{ways * real(stage.width) * (real(butterfly_instructions(stage.radix)) + 4 * products),
            twiddle_fetches * (2 * values + 0.6 * twiddles)};
  if (twiddles_are_products) {
    work.arithmetic += twiddle_fetches * 4 * twiddles;
    work.transfers += twiddle_fetches * 0.6 * twiddles;
  }
  if (&stage == pass.middle()) work.arithmetic += pass.starts_forward() ? 10 * values : 40 * values + 100;
  return work;
}

// The shortest run of bytes that the pass moves in one piece.
double shortest_run(const Pass& pass) {
  const std::size_t neighbours = std::max(pass.duty.time_neighbours, pass.duty.frequency_neighbours);
  if (neighbours <= pass.tile_sequences()) return 1e6;
  return 16 * real(pass.tile_sequences()) * (pass.stages.back().mirrored ? 2 : 1);
}

double gpu_time(const Pass& pass, const Target& target) {
  constexpr double cycles_per_microsecond = 1755, launch = 2;
  const std::size_t resident = occupancy(pass, target).groups;
  if (resident == 0) return std::numeric_limits<double>::infinity();

  double busy = 0, latency = pass.duty.route == Route::backward_and_forth ? 3000 : 1500;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    busy += real(divide_up(stage.tasks, target.warp)) * (0.42 * work.arithmetic + 2.6 * work.transfers + 15);
    latency += real(divide_up(stage.tasks, pass.scheme.group_size)) *
               (2.5 * work.arithmetic + 10 * work.transfers + 200);
  }
  const std::size_t groups = divide_up(pass.tiles(), target.compute_units);
  const auto wave = [&](std::size_t count) {
    return count == 0 ? 0 : overlap(latency, real(count) * busy, 2);
  };
  const double compute =
      (real(groups / resident) * wave(resident) + wave(groups % resident)) / cycles_per_microsecond;

  const double bytes = 32 * real(pass.duty.length * pass.duty.sequences);
  const double bytes_per_microsecond = (bytes < 70e6 ? 4.0e6 : 2.7e6) * real(target.compute_units) / 132;
  const double memory = bytes / bytes_per_microsecond * (1 + 18 / shortest_run(pass));
  return launch + overlap(compute, memory, resident > 1 ? 3 : 1.5);
}

double cpu_time(const Pass& pass, const Target& target) {
  constexpr double cycles_per_microsecond = 3000, launch = 15;
  const double cache_pressure = real(pass.local_bytes()) / real(target.local_bytes);
  double cycles = 100;
  for (const Stage& stage : pass.stages) {
    const Work work = work_of_task(pass, stage);
    const double spills = stage.radix > 8 ? 1.25 : 1;
    cycles +=
        real(stage.tasks) * (0.4 * spills * work.arithmetic + (2 + cache_pressure) * work.transfers + 10);
  }
  cycles += real(pass.duty.length * pass.tile_sequences()) * 6 * (1 + 200 / shortest_run(pass));
  return launch + real(divide_up(pass.tiles(), target.compute_units)) * cycles / cycles_per_microsecond;
}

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
  constexpr std::size_t cached_bytes = std::size_t{24} << 20;
  const std::size_t bytes = pass.duty.length * pass.duty.sequences * target.value_bytes();
  if (const char* x = std::getenv(pass.starts_forward() ? "X_PR" : "X_PC")) return std::stoul(x);
  return target.compute_capability != 0 && bytes > cached_bytes ? occupancy(pass, target).wave / 4 : 0;
}

double estimated_time(const Pass& pass, const Target& target) {
  return target.shape == Shape::gpu ? gpu_time(pass, target) : cpu_time(pass, target);
}

}  // namespace lehmer::fft
