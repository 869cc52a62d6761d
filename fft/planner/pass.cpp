#include "engine/pass.hpp"

#include <algorithm>
#include <format>
#include <functional>
#include <numeric>

#include "engine/occupancy.hpp"

namespace lehmer::fft {
namespace {

constexpr std::size_t scratch_bytes = 128;
constexpr std::size_t most_values_held = 20;

void add_stages(Pass& pass) {
  std::size_t blocks = 1;
  pass.stages.reserve(pass.config.radices.size());
  for (const std::size_t radix : pass.config.radices) {
    Stage stage{.radix = radix, .blocks = blocks, .span = pass.spec.length / blocks / radix};
    const std::size_t height = pass.spec.height;
    stage.step = blocks < height ? blocks * pass.spec.length / height : blocks / height;
    const bool starts_an_axis = blocks == 1 || blocks == height;
    if (pass.twisted() || !starts_an_axis) {
      stage.centre = pass.spec.centred() ? radix / 2 : 0;
      stage.powers = pass.spec.centred() ? radix / 2 : radix - 1;
    }
    pass.stages.push_back(std::move(stage));
    blocks *= radix;
  }
  if (pass.spec.route == Route::backward_and_forth) pass.stages.front().width = pass.config.sequences;
  if (pass.spec.route == Route::forward_and_back && pass.spec.paired) pass.stages.back().width = 2;
  pass.stages.back().mirrored = pass.spec.paired && pass.spec.route != Route::forward_and_back;
}

// An inner stage with a small radix takes two sequences at once, which then share their twiddles.
void widen_inner_stages(Pass& pass) {
  const std::size_t values = pass.values_per_item();
  for (std::size_t i = 1; i + 1 < pass.stages.size(); ++i) {
    if (2 * pass.stages[i].radix <= values && pass.sequences_sharing_twist % 2 == 0) pass.stages[i].width = 2;
  }
}

std::size_t blocks_to_prepare(const Pass& pass, const Stage& stage, const Target& target) {
  if (!pass.twisted()) return 0;
  // A GPU stage that may be the first to run has no barrier before it. Treating both ends alike lets the
  // backward pass use whatever config fits the forward one.
  const bool may_run_first = stage.blocks == 1 || (stage.span == 1 && pass.middle() == nullptr);
  if (target.shape == Shape::gpu && may_run_first) return 0;
  const std::size_t uses_of_each_twiddle = stage.span * pass.sequences_sharing_twist;
  return stage.span > 1 && uses_of_each_twiddle >= 8 ? stage.blocks : 1;
}

// A column butterfly yields one SIMD block, which is one row tile.
bool suits_simd_blocks(const Pass& pass) {
  if (pass.spec.route == Route::backward_and_forth) return pass.config.radices.back() == pass.lanes;
  return pass.works_in_place() && pass.config.sequences == 2;
}

bool may_use_pieces(Purpose purpose, const Target& target) {
  return purpose == Purpose::iteration && target.shape == Shape::gpu;
}

// As few as let local memory serve all the items that a unit has registers for.
void cut_into_pieces(Pass& pass, const Target& target) {
  constexpr std::size_t items_on_a_unit = 512;
  const std::size_t items = pass.config.group_size;
  const auto holds_all_tasks = [&](const Stage& stage) { return stage.tasks <= stage.held * items; };
  if (pass.value_slots == 0 || !std::ranges::all_of(pass.stages, holds_all_tasks)) return;
  const std::size_t groups = std::max(items_on_a_unit / items, 1UZ);
  while (pass.pieces < most_pieces && groups_in_local_memory(KernelResources(pass), target) < groups)
    pass.pieces *= 2;
}

}  // namespace

std::size_t most_tile_points(Purpose purpose, const Target& target) {
  return target.local_bytes / target.value_bytes() * (may_use_pieces(purpose, target) ? most_pieces : 1);
}

std::size_t PassConfig::length() const {
  return std::reduce(radices.begin(), radices.end(), std::size_t{1}, std::multiplies());
}

std::size_t Pass::prepared_twiddles(const Stage& stage) const {
  return stage.prepared_blocks * stage.powers * config.sequences / sequences_sharing_twist;
}

std::size_t Pass::local_bytes_for(std::size_t slots) const {
  return slots * point_bytes * lanes + scratch_bytes;
}

std::size_t Pass::centre() const {
  std::size_t position = 0;
  for (const Stage& stage : stages) position += stage.centre * stage.span;
  return position;
}

std::size_t Pass::values_per_item() const {
  std::size_t values = 0;
  for (const Stage& stage : stages) values = std::max(values, stage.radix * stage.width * stage.held);
  return values;
}

const Stage* Pass::middle() const {
  if (spec.route == Route::forward_and_back) return &stages.back();
  return spec.route == Route::backward_and_forth ? &stages.front() : nullptr;
}

std::optional<Pass> outline(const PassSpec& spec, const PassConfig& config, const Target& target) {
  if (config.group_size > target.group_size) return std::nullopt;
  Pass pass{.spec = spec, .config = config, .lanes = target.lanes, .point_bytes = target.point_bytes()};
  pass.sequences_sharing_twist = std::gcd(config.sequences, spec.sequences_per_twist);
  if (spec.route == Route::backward_and_forth && spec.member_sequences % pass.tile_sequences() != 0)
    return std::nullopt;
  if (spec.in_simd_blocks && !suits_simd_blocks(pass)) return std::nullopt;
  add_stages(pass);
  if (target.shape == Shape::gpu) widen_inner_stages(pass);

  for (Stage& stage : pass.stages) {
    if (config.sequences % stage.width != 0) return std::nullopt;
    if (stage.powers != 0) stage.gain = target.numbers->stage_gain(stage.radix);
    stage.tasks = spec.length / stage.radix * config.sequences / stage.width;
    const std::size_t rounds = divide_up(stage.tasks, config.group_size);
    if (target.shape == Shape::gpu && &stage != pass.middle()) {
      const std::size_t most = std::max(most_values_held, std::ranges::max(config.radices));
      stage.held = std::clamp<std::size_t>(most / (stage.radix * stage.width), 1, rounds);
    }
    stage.prepared_blocks = blocks_to_prepare(pass, stage, target);
    pass.twiddle_slots += pass.prepared_twiddles(stage);
  }
  pass.value_slots = pass.stages.size() == 1 || pass.works_in_place() ? 0 : spec.length * config.sequences;
  if (may_use_pieces(spec.purpose, target)) cut_into_pieces(pass, target);
  if (pass.local_bytes() > target.local_bytes) return std::nullopt;
  return pass;
}

std::string to_string(const Pass& pass) {
  std::string radices;
  for (const Stage& stage : pass.stages)
    radices += (radices.empty() ? "" : " ") + std::to_string(stage.radix);
  return std::format("{} x {} ({}) by {}{}", pass.tile_sequences(), pass.spec.length, radices,
                     pass.config.group_size,
                     pass.pieces == 1 ? "" : std::format(" in {} pieces", pass.pieces));
}

}  // namespace lehmer::fft
