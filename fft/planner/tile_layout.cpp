// A point's position is one digit per stage, and a stage's butterflies run over its own digit. Every value
// keeps one slot of local memory throughout, so a task writes where it read and one barrier per stage is
// enough. The pitch of each digit is padded against bank conflicts, which are found by simulation.
#include "planner/tile_layout.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace lehmer::fft {
namespace {

constexpr std::size_t whole_value_banks = 8;  // Of 16 bytes. Each serves one item at a time.

std::size_t banks_for(const Pass& pass) { return whole_value_banks * pass.pieces; }

// The digits, fastest first. Those of the stage next to memory come last if they can, so that the other
// stages exchange within warps.
std::vector<std::size_t> digit_order(const Pass& pass, std::size_t stage) {
  std::vector<std::size_t> digits(pass.stages.size());
  std::iota(digits.begin(), digits.end(), 0);
  const bool by_frequency = pass.spec.route == Route::backward_and_forth ||
                            (pass.middle() == nullptr && stage + 1 == digits.size());
  if (!by_frequency) std::ranges::reverse(digits);
  if (by_frequency) std::ranges::stable_sort(digits, {}, [&](std::size_t d) { return pass.stages[d].step; });
  return digits;
}

// How many sequences neighbouring items spread over, so that their requests to memory join up.
std::size_t sequences_side_by_side(const Pass& pass, std::size_t stage) {
  const bool frequency_side = stage + 1 == pass.stages.size() && stage > 0 && pass.middle() == nullptr;
  const std::size_t neighbours = frequency_side ? pass.spec.frequency_neighbours : pass.spec.time_neighbours;
  return neighbours >= pass.config.sequences ? pass.config.sequences
                                             : std::gcd(neighbours, pass.config.sequences);
}

void assign_tasks(Pass& pass, std::size_t index) {
  Stage& stage = pass.stages[index];
  const std::size_t butterflies = stage.blocks * stage.span;
  const std::size_t inner = std::lcm(sequences_side_by_side(pass, index), stage.width);
  const std::size_t outer = pass.config.sequences / inner;
  stage.sequence_of_task = {
      {inner / stage.width, stage.width}, {butterflies, 0}, {outer, outer > 1 ? inner : 0}};
  stage.butterfly_of_task = {{inner / stage.width, 0}, {butterflies, 1}};
  if (outer > 1) stage.butterfly_of_task.push_back({outer, 0});

  std::size_t block_stride = 1;
  for (const std::size_t digit : digit_order(pass, index)) {
    if (digit == index) continue;
    const Stage& other = pass.stages[digit];
    const bool earlier = digit < index;
    stage.block_of_butterfly.push_back({other.radix, earlier ? block_stride : 0});
    stage.frequency_of_butterfly.push_back({other.radix, earlier ? other.step : 0});
    stage.offset_of_butterfly.push_back({other.radix, earlier ? 0 : other.span});
    if (earlier) block_stride *= other.radix;
  }
}

// `pads` has an entry for each digit in digit_order(), and a last one for the sequences.
void assign_slots(Pass& pass, const std::vector<std::size_t>& pads) {
  const std::size_t inner = sequences_side_by_side(pass, 0);
  const std::size_t outer = pass.config.sequences / inner;
  auto pad = pads.begin();
  std::size_t extent = inner;
  for (const std::size_t digit : digit_order(pass, 0)) {
    pass.stages[digit].pitch = extent + *pad++;
    extent = pass.stages[digit].pitch * pass.stages[digit].radix;
  }
  pass.slot_of_sequence = {{inner, 1}, {outer, outer > 1 ? extent + *pad : inner}};
  pass.value_slots = (extent + *pad) * (outer - 1) + extent;

  for (std::size_t index = 0; index < pass.stages.size(); ++index) {
    Axes& slot = pass.stages[index].slot_of_butterfly;
    slot.clear();
    for (const std::size_t digit : digit_order(pass, index)) {
      if (digit != index) slot.push_back({pass.stages[digit].radix, pass.stages[digit].pitch});
    }
  }
}

// The host's twin of the slot in kernels/stage/tasks.cl.
std::size_t first_slot(const Pass& pass, const Stage& stage, std::size_t task) {
  std::size_t butterfly = evaluate(stage.butterfly_of_task, task);
  if (stage.mirrored) {
    const std::size_t block = butterfly + 1 == stage.blocks ? 0 : butterfly / 2 + 1;
    butterfly = butterfly % 2 == 0 ? block : (stage.blocks - block) % stage.blocks;
  }
  return evaluate(pass.slot_of_sequence, evaluate(stage.sequence_of_task, task)) +
         evaluate(stage.slot_of_butterfly, butterfly);
}

// Cycles per access to local memory, summed over the stages, from a sample of the tasks.
double bank_cycles(const Pass& pass) {
  const std::size_t banks = banks_for(pass);
  double total = 0;
  for (const Stage& stage : pass.stages) {
    const std::size_t sample = std::min<std::size_t>(stage.tasks, 64);
    std::size_t cycles = 0;
    for (std::size_t first = 0; first < sample; first += banks) {
      std::array<std::size_t, whole_value_banks * most_pieces> hits{};
      for (std::size_t task = first; task < std::min(first + banks, sample); ++task) {
        ++hits[(first_slot(pass, stage, task) + (stage.crosses ? task / (banks / 2) % 2 : 0)) % banks];
      }
      cycles += *std::max_element(hits.begin(), hits.end());
    }
    const bool inner = &stage != &pass.stages.front() && &stage != &pass.stages.back();
    total +=
        (inner ? 2.0 : 1.0) * static_cast<double>(cycles) / static_cast<double>(divide_up(sample, banks));
  }
  return total;
}

// Improves one pad at a time, innermost first, until none helps. Returns the price.
double pad_against_bank_conflicts(Pass& pass, const Target& target) {
  const auto price = [&](const std::vector<std::size_t>& pads) {
    assign_slots(pass, pads);
    if (pass.local_bytes() > target.local_bytes) return std::numeric_limits<double>::infinity();
    const auto points = static_cast<double>(pass.spec.length * pass.config.sequences);
    return bank_cycles(pass) + 3 * static_cast<double>(pass.value_slots) / points;
  };
  std::vector<std::size_t> best(pass.stages.size() + 1);
  double best_price = price(best);
  for (bool improved = true; improved;) {
    improved = false;
    for (std::size_t axis = 1; axis < best.size(); ++axis) {
      std::vector<std::size_t> pads = best;
      for (pads[axis] = 0; pads[axis] < banks_for(pass); ++pads[axis]) {
        const double new_price = price(pads);
        if (new_price >= best_price) continue;
        best = pads;
        best_price = new_price;
        improved = true;
      }
    }
  }
  assign_slots(pass, best);
  return best_price;
}

// Lets each inner stage that takes neighbouring slots cross, if that is better than padding alone.
void avoid_bank_conflicts(Pass& pass, const Target& target) {
  double least = pad_against_bank_conflicts(pass, target);
  for (std::size_t index = 1; index + 1 < pass.stages.size(); ++index) {
    if (pass.stages[index].width != 2 || sequences_side_by_side(pass, 0) == 1) continue;
    Pass crossing = pass;
    crossing.stages[index].crosses = true;
    const double price = pad_against_bank_conflicts(crossing, target);
    if (price < least) std::tie(pass, least) = std::pair(crossing, price);
  }
}

// On a CPU, values a large power of two apart would fall into one set of the cache.
void pad_against_cache_conflicts(Pass& pass, const Target& target) {
  std::vector<std::size_t> pads(pass.stages.size() + 1);
  const std::vector<std::size_t> digits = digit_order(pass, 0);
  for (std::size_t axis = 0; axis < digits.size(); ++axis) {
    assign_slots(pass, pads);
    if (pass.stages[digits[axis]].pitch * target.value_bytes() % 1024 != 0) continue;
    pads[axis] = 1;
    assign_slots(pass, pads);
    if (pass.local_bytes() > target.local_bytes) pads[axis] = 0;
  }
  assign_slots(pass, pads);
}

// After each stage on the way in, the tile falls apart into independent ranges of tasks. A CPU finishes
// them one by one, once they fit its first cache.
void cut_into_parts(Pass& pass) {
  constexpr std::size_t cached_bytes = 16 * 1024;
  const std::size_t last = pass.stages.size() - 1;
  std::size_t parts = 1, ranges = pass.config.sequences / sequences_side_by_side(pass, 0);
  for (std::size_t step = 0; step <= last; ++step) {
    Stage& stage = pass.stages[pass.starts_forward() ? step : last - step];
    if (step > 0 && step < last && pass.tile_bytes() / parts > cached_bytes) parts = ranges;
    stage.parts = parts;
    ranges *= stage.radix;
  }
}

std::vector<std::size_t> warp_of_each_slot(const Pass& pass, const Stage& stage, const Target& target) {
  std::vector<std::size_t> warps(pass.value_slots);
  for (std::size_t task = 0; task < stage.tasks; ++task) {
    const std::size_t first = first_slot(pass, stage, task);
    for (std::size_t i = 0; i < stage.radix * stage.width; ++i) {
      const std::size_t slot =
          first + evaluate(pass.slot_of_sequence, i / stage.radix) + i % stage.radix * stage.pitch;
      warps[slot] = task % pass.config.group_size / target.warp;
    }
  }
  return warps;
}

}  // namespace

void arrange_tile(Pass& pass, const Target& target) {
  for (std::size_t index = 0; index < pass.stages.size(); ++index) assign_tasks(pass, index);
  if (pass.stages.size() == 1) return;

  if (target.shape == Shape::cpu && pass.middle() != nullptr) cut_into_parts(pass);
  if (pass.works_in_place()) {
    assign_slots(pass, std::vector<std::size_t>(pass.stages.size() + 1));
    pass.value_slots = 0;
    return;
  }
  if (target.shape == Shape::cpu) return pad_against_cache_conflicts(pass, target);
  avoid_bank_conflicts(pass, target);
  if (target.compute_capability == 0) return;
  for (std::size_t index = 0; index + 1 < pass.stages.size(); ++index) {
    pass.stages[index].shares_warps_with_next = warp_of_each_slot(pass, pass.stages[index], target) ==
                                                warp_of_each_slot(pass, pass.stages[index + 1], target);
  }
}

}  // namespace lehmer::fft
