#include "planner/work.hpp"

#include <algorithm>

#include "builder/butterflies.hpp"

namespace lehmer::fft {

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

double shortest_run(const Pass& pass) {
  const std::size_t neighbours = std::max(pass.duty.time_neighbours, pass.duty.frequency_neighbours);
  if (neighbours <= pass.tile_sequences()) return 1e6;
  return real(pass.point_bytes * pass.tile_sequences()) * (pass.stages.back().mirrored ? 2 : 1);
}

}  // namespace lehmer::fft
