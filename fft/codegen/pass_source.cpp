#include "codegen/pass_source.hpp"

#include <algorithm>

#include <fft_kernels.hpp>

#include "codegen/route.hpp"
#include "codegen/scope.hpp"

namespace lehmer::fft {
namespace {

Definitions pass_constants(const HookedPass& part, std::string_view role, const NumberFormat& numbers) {
  const Pass& pass = part.loaded.pass;
  const Hooks& hooks = part.hooks;
  std::size_t twist_row = 0;
  for (const Stage& stage : pass.stages) twist_row += stage.powers;
  Definitions constants = hooks.definitions;
  constants.set({{"LENGTH", pass.spec.length},
                 {"LAST_BLOCKS", pass.stages.back().blocks},
                 {"PAIRED", pass.spec.paired},
                 {"PIECES", pass.pieces},
                 {"SEQUENCES", pass.config.sequences},
                 {"SEQUENCE_COUNT(group)", role == "only" ? "(group)->context.sequence_count"
                                                          : std::format("{}u", pass.spec.member_sequences)},
                 {"PARTIAL_TILE", pass.spec.member_sequences % pass.tile_sequences() != 0},
                 {"SLOT_OF_SEQUENCE(x)", expression(pass.slot_of_sequence)},
                 {"ROOTS", role == "row" ? "row_roots" : "roots"},
                 {"TWISTED", pass.twisted()},
                 {"TWIST_COUNT", part.loaded.twist_count},
                 {"TWIST_ROW", twist_row},
                 {"SEQUENCES_PER_TWIST", std::max<std::size_t>(pass.spec.sequences_per_twist, 1)},
                 {"SEQUENCES_SHARING_TWIST", pass.sequences_sharing_twist},
                 {"TILE_VALUES(group)", hooks.tile.empty() ? "group->values" : hooks.tile + "(group)"},
                 {"HOOKS_MOVE_VALUES", hooks.move_values},
                 {"LOAD_HOOK", hooks.load},
                 {"STORE_HOOK", hooks.store}});
  if (const Stage* middle = pass.middle()) {
    constants.set(
        {{"MIDDLE_HOOK", hooks.middle},
         {"LOOK_AHEAD(g, n)", hooks.look_ahead.empty() ? "" : hooks.look_ahead + "(g, n)"},
         {"IS_EXCEPTIONAL(g, t)", hooks.is_exceptional.empty() ? "false" : hooks.is_exceptional + "(g, t)"},
         {"QUARTER_OVER_TWIDDLE", numbers.literal(0.25L * numbers.twiddle_gain / middle->gain)},
         {"MIDDLE_RADIX", middle->radix},
         {"MIDDLE_WIDTH", middle->width},
         {"MIDDLE_TASKS", middle->tasks}});
  }
  if (hooks.pass_bit) constants.set({{"PASS_BIT", *hooks.pass_bit}});
  return constants;
}

// See kernels/stage/tasks.cl.
bool is_flat(const Pass& pass, const Stage& stage, const Hooks& hooks) {
  const bool copies = pass.stages.size() == 3 && stage.radix == 1 && pass.spec.height == 1;
  const bool is_padded = pass.value_slots != pass.spec.length * pass.config.sequences;
  const bool is_one_piece = pass.spec.time_neighbours == 1 && pass.spec.frequency_neighbours == 1 &&
                            (stage.blocks == 1 ? hooks.loads_run_on : hooks.stores_run_on);
  return copies && !is_padded && is_one_piece;
}

std::string stages(const HookedPass& part, std::string_view prefix, const NumberFormat& numbers) {
  const Pass& pass = part.loaded.pass;
  std::string text;
  std::size_t index = 0, roots = 0, twists = 0, prepared = 0;
  for (const Stage& stage : pass.stages) twists += stage.powers * stage.blocks;  // They follow the roots.
  for (const Stage& stage : pass.stages) {
    const Definitions constants{{"RADIX", stage.radix},
                                {"BLOCKS", stage.blocks},
                                {"SPAN", stage.span},
                                {"STEP", stage.step},
                                {"CENTRE", stage.centre},
                                {"POWERS", stage.powers},
                                {"GAIN", numbers.literal(stage.gain)},
                                {"WIDTH", stage.width},
                                {"TASKS", stage.tasks},
                                {"PARTS", stage.parts},
                                {"HELD", stage.held},
                                {"NO_IDLE_ITEMS", stage.tasks % (stage.held * pass.config.group_size) == 0},
                                {"MIRRORED", stage.mirrored},
                                {"CROSSES", stage.crosses},
                                {"FLAT", is_flat(pass, stage, part.hooks)},
                                {"PITCH", stage.pitch},
                                {"PREPARED_BLOCKS", stage.prepared_blocks},
                                {"FIRST_ROOT", roots},
                                {"FIRST_TWIST", twists},
                                {"FIRST_PREPARED", prepared},
                                {"SEQUENCE_OF(x)", expression(stage.sequence_of_task)},
                                {"BUTTERFLY_OF(x)", expression(stage.butterfly_of_task)},
                                {"SLOT_OF(x)", expression(stage.slot_of_butterfly)},
                                {"BLOCK_OF(x)", expression(stage.block_of_butterfly)},
                                {"OFFSET_OF(x)", expression(stage.offset_of_butterfly)},
                                {"FREQUENCY_OF(x)", expression(stage.frequency_of_butterfly)}};
    text += scoped(stage_prefix(prefix, index++),
                   constants.source() +
                       joined(std::array{kernels::tasks, kernels::pieces, kernels::twiddles, kernels::memory,
                                         kernels::sweep, &stage == pass.middle() ? kernels::middle : ""}));
    roots += stage.powers * stage.blocks;
    twists += stage.powers;
    prepared += pass.prepared_twiddles(stage);
  }
  return text;
}

std::string tile_functions(const HookedPass& part, std::string_view role, std::string_view prefix,
                           const Target& target) {
  const Pass& pass = part.loaded.pass;
  std::string preparation;
  for (std::size_t index = 0; index < pass.stages.size(); ++index) {
    if (pass.stages[index].prepared_blocks != 0)
      preparation += call(stage_prefix(prefix, index) + "prepare_twiddles");
  }
  const bool gpu = target.shape == Shape::gpu;
  return std::format(
      "INLINE void while_loading(const Group *group) {{\n{}{}}}\n\n"
      "INLINE void run_{}_tile(Group *group, uint tile) {{\n"
      "  Value held[{}] = {{0}};\n  group->held = held;\n  group->tile = tile;\n{}{}{}}}\n",
      gpu ? preparation : "", call(part.hooks.while_loading), role, pass.values_per_item(),
      call(part.hooks.begin), gpu ? "" : preparation, route_source(pass, prefix, part.hooks));
}

}  // namespace

std::string pass_source(const HookedPass& part, std::string_view role, const Target& target) {
  const std::string prefix = std::format("{}{}_", name_prefix, role);
  return scoped(prefix,
                pass_constants(part, role, *target.numbers).source() +
                    joined(std::array{kernels::tile, kernels::pass_bit}) + joined(part.hooks.sources),
                stages(part, prefix, *target.numbers) + tile_functions(part, role, prefix, target));
}

}  // namespace lehmer::fft
