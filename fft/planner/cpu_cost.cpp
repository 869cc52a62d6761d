#include "planner/cpu_cost.hpp"

#include <algorithm>
#include <cmath>

#include "planner/work.hpp"

namespace lehmer::fft::cpu {
namespace {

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

}  // namespace

double launched_time(const Pass& pass, const Target& target) {
  const double launches = pass.duty.route == Route::backward_and_forth ? 2 : 1;
  return launches * launch_time + parking_time(pass) +
         real(divide_up(pass.tiles(), target.compute_units)) * tile_time(pass, target);
}

double time_in_one_group(const Pass& pass, const Target& target) {
  return parking_time(pass) + real(pass.member_tiles()) * tile_time(pass, target);
}

}  // namespace lehmer::fft::cpu
