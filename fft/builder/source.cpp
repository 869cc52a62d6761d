#include "builder/source.hpp"

#include <algorithm>
#include <bit>
#include <set>

#include <fft_kernels.hpp>

#include "builder/butterflies.hpp"
#include "builder/route.hpp"
#include "planner/occupancy.hpp"

namespace lehmer::fft {
namespace {

using Definitions = std::map<std::string, std::string>;
using std::to_string;

std::string define(const Definitions& definitions) {
  std::string text;
  for (const auto& [name, value] : definitions)
    text.append("#define ").append(name).append(" ").append(value) += '\n';
  return text;
}

std::string undefine(const Definitions& definitions) {
  std::string text;
  for (const auto& [name, value] : definitions) text += "#undef " + name.substr(0, name.find('(')) + '\n';
  return text;
}

std::string flag(bool value) { return value ? "1" : "0"; }

Definitions pass_constants(const HookedPass& part, std::size_t number, const Target& target) {
  const auto& [pass, twist_count, hooks] = part;
  std::size_t twist_row = 0;
  for (const Stage& stage : pass.stages) twist_row += stage.powers;
  Definitions constants{
      {"LANES", to_string(pass.lanes)},
      {"DOUBLE_PRECISION", flag(target.precision == Precision::float64)},
      {"SCALARS_PER_VALUE", to_string(2 * pass.lanes)},
      {"COMPUTE_CAPABILITY", to_string(target.compute_capability)},
      {"GROUP_SIZE", to_string(pass.scheme.group_size)},
      {"GROUP_SIZE_CEILING", to_string(std::bit_ceil(pass.scheme.group_size))},
      {"LENGTH", to_string(pass.duty.length)},
      {"LAST_BLOCKS", to_string(pass.stages.back().blocks)},
      {"PAIRED", flag(pass.duty.paired)},
      {"SEQUENCES", to_string(pass.scheme.sequences)},
      {"PARTIAL_TILE", flag(pass.duty.member_sequences % pass.tile_sequences() != 0)},
      {"SLOT_OF_SEQUENCE(x)", expression(pass.slot_of_sequence)},
      {"TWISTED", flag(pass.twisted())},
      {"TWIST_COUNT", to_string(twist_count)},
      {"TWIST_ROW", to_string(twist_row)},
      {"SEQUENCES_PER_TWIST", to_string(std::max<std::size_t>(pass.duty.sequences_per_twist, 1))},
      {"SEQUENCES_SHARING_TWIST", to_string(pass.sequences_sharing_twist)},
      {"TILE_VALUES(group)", hooks.tile.empty() ? "group->values" : hooks.tile + "(group)"},
      {"HOOKS_MOVE_VALUES", flag(hooks.move_values)},
      {"LOAD_HOOK", hooks.load},
      {"STORE_HOOK", hooks.store}};
  if (const Stage* middle = pass.middle()) {
    constants.insert(
        {{"MIDDLE_HOOK", hooks.middle},
         {"LOOK_AHEAD(g, n)", hooks.look_ahead.empty() ? "" : hooks.look_ahead + "(g, n)"},
         {"IS_EXCEPTIONAL(g, t)", hooks.is_exceptional.empty() ? "false" : hooks.is_exceptional + "(g, t)"},
         {"MIDDLE_RADIX", to_string(middle->radix)},
         {"MIDDLE_WIDTH", to_string(middle->width)},
         {"MIDDLE_TASKS", to_string(middle->tasks)}});
  }
  if (hooks.own_mark) constants["OWN_MARK"] = flag(*hooks.own_mark);
  constants.insert(hooks.definitions.begin(), hooks.definitions.end());
  if (number == 0) return constants;
  for (const char* function : {"sequence_of", "exists", "readable_sequence", "any_stale", "with_high_half",
                               "without_mark", "with_own_mark", "while_loading", "turn_around", "run_tile"}) {
    constants[function] = function + ('_' + to_string(number));
  }
  return constants;
}

std::string butterflies(const std::vector<HookedPass>& parts) {
  std::set<std::size_t> radices, middle_radices;
  for (const HookedPass& part : parts) {
    radices.insert(part.pass.scheme.radices.begin(), part.pass.scheme.radices.end());
    if (part.pass.middle() != nullptr) middle_radices.insert(part.pass.middle()->radix);
  }
  std::string text;
  for (const std::size_t radix : radices) text += butterfly_source(radix);
  for (const std::size_t radix : middle_radices) text += rotation_source(radix);
  return text;
}

std::string job_type(const Hooks& hooks) {
  std::string fields;
  for (const Definitions* variables : {&hooks.parameters, &hooks.state}) {
    for (const auto& [name, type] : *variables)
      fields.append("  ").append(type).append(" ").append(name) += ";\n";
  }
  return std::string(hooks.types) + "typedef struct {\n" + fields + "} Job;\n";
}

// Stages are numbered through the whole kernel, and this pass's start at `index`.
std::string stages(const Pass& pass, std::size_t index) {
  std::string text;
  std::size_t roots = 0, twists = 0, prepared = 0;
  for (const Stage& stage : pass.stages) twists += stage.powers * stage.blocks;  // They follow the roots.
  for (const Stage& stage : pass.stages) {
    const Definitions constants{
        {"STAGE(name)", "name##_" + to_string(index++)},
        {"IS_MIDDLE", flag(&stage == pass.middle())},
        {"RADIX", to_string(stage.radix)},
        {"BLOCKS", to_string(stage.blocks)},
        {"SPAN", to_string(stage.span)},
        {"CENTRE", to_string(stage.centre)},
        {"POWERS", to_string(stage.powers)},
        {"WIDTH", to_string(stage.width)},
        {"TASKS", to_string(stage.tasks)},
        {"PARTS", to_string(stage.parts)},
        {"HELD", to_string(stage.held)},
        {"NO_IDLE_ITEMS", flag(stage.tasks % (stage.held * pass.scheme.group_size) == 0)},
        {"MIRRORED", flag(stage.mirrored)},
        {"CROSSES", flag(stage.crosses)},
        {"PITCH", to_string(stage.pitch)},
        {"PREPARED_BLOCKS", to_string(stage.prepared_blocks)},
        {"FIRST_ROOT", to_string(roots)},
        {"FIRST_TWIST", to_string(twists)},
        {"FIRST_PREPARED", to_string(prepared)},
        {"SEQUENCE_OF(x)", expression(stage.sequence_of_task)},
        {"BUTTERFLY_OF(x)", expression(stage.butterfly_of_task)},
        {"SLOT_OF(x)", expression(stage.slot_of_butterfly)},
        {"BLOCK_OF(x)", expression(stage.block_of_butterfly)},
        {"OFFSET_OF(x)", expression(stage.offset_of_butterfly)},
        {"FREQUENCY_OF(x)", expression(stage.frequency_of_butterfly)}};
    text.append(define(constants)).append(kernels::stage).append(undefine(constants));
    roots += stage.powers * stage.blocks;
    twists += stage.powers;
    prepared += pass.prepared_twiddles(stage);
  }
  return text;
}

std::string tile_functions(const Pass& pass, std::size_t first_stage, const Hooks& hooks,
                           const Target& target) {
  std::string preparation;
  for (std::size_t index = 0; index < pass.stages.size(); ++index) {
    if (pass.stages[index].prepared_blocks != 0)
      preparation += "  prepare_twiddles_" + to_string(first_stage + index) + "(group);\n";
  }
  const bool gpu = target.shape == Shape::gpu;
  return "INLINE void while_loading(const Group *group) {\n" + (gpu ? preparation : "") +
         call(hooks.while_loading) + "}\n\nINLINE void run_tile(Group *group) {\n" + call(hooks.begin) +
         (gpu ? "" : preparation) + route_source(pass, first_stage, hooks) + "}\n";
}

std::string pass_functions(const HookedPass& part, std::size_t first_stage, const Target& target) {
  const std::vector<std::string_view>& sources = part.hooks.sources;
  std::string text = std::string(kernels::tile).append(kernels::marks);
  for (auto hook = sources.begin(); hook != sources.end(); ++hook) {
    if (std::find(sources.begin(), hook, *hook) == hook) text += *hook;
  }
  return text + stages(part.pass, first_stage) + tile_functions(part.pass, first_stage, part.hooks, target);
}

std::string row_tile(const Pass& rows) {
  return define({{"ROW_SEQUENCES", to_string(rows.duty.member_sequences)},
                 {"ROW_TILES", to_string(rows.member_tiles())}})
      .append(kernels::row_tile);
}

// Groups that start together all load, then all compute, then all store. If each waits its turn at memory
// instead, they stay out of step and the two overlap.
std::size_t stagger_cycles(const Pass& pass, const Target& target) {
  const std::size_t bytes_per_cycle = 12 * target.compute_units;
  const bool several_waves = pass.tiles() > occupancy(pass, target).wave;
  return several_waves ? pass.duty.length * pass.scheme.sequences * target.value_bytes() / bytes_per_cycle
                       : 0;
}

Definitions kernel_constants(const std::string& name, const std::vector<HookedPass>& parts,
                             const Hooks& hooks, const Target& target) {
  const Pass& pass = parts.front().pass;
  std::size_t value_slots = 1, twiddle_slots = 1;
  for (const HookedPass& part : parts) {
    value_slots = std::max(value_slots, part.pass.value_slots);
    twiddle_slots = std::max(twiddle_slots, part.pass.twiddle_slots);
  }
  std::string parameters, arguments;
  for (const auto& [parameter, type] : hooks.parameters) {
    parameters.append(parameters.empty() ? "" : ", ").append(type).append(" ").append(parameter);
    arguments.append(arguments.empty() ? "" : ", ").append(parameter);
  }
  return {{"KERNEL_NAME", name},
          {"PARAMETERS", parameters},
          {"ARGUMENTS", arguments},
          {"STRIPED", flag(target.shape == Shape::cpu)},
          {"FIRST_WAVE", to_string(occupancy(pass, target).wave)},
          {"STAGGER_CYCLES", to_string(hooks.selects_member ? 0 : stagger_cycles(pass, target))},
          {"VALUE_SLOTS", to_string(value_slots)},
          {"TWIDDLE_SLOTS", to_string(twiddle_slots)}};
}

// The first pass's hooks, with everyone's variables.
Hooks kernel_hooks(const std::vector<HookedPass>& parts, const Target& target) {
  Hooks hooks = parts.front().hooks;
  for (const HookedPass& part : parts) {
    hooks.parameters.insert(part.hooks.parameters.begin(), part.hooks.parameters.end());
    hooks.state.insert(part.hooks.state.begin(), part.hooks.state.end());
  }
  hooks.parameters.insert({{"roots", "const global Complex *"}, {"sequence_count", "uint"}});
  if (parts.size() == 2) hooks.parameters["row_roots"] = "const global Complex *";
  if (target.shape == Shape::cpu)
    hooks.parameters.insert({{"stripe_pitch", "uint"}, {"stripe_length", "uint"}});
  return hooks;
}

}  // namespace

KernelSource build_source(const std::string& name, const std::vector<HookedPass>& passes,
                          const Target& target) {
  const Pass& first = passes.front().pass;
  const Hooks hooks = kernel_hooks(passes, target);
  const Definitions constants = pass_constants(passes.front(), 0, target);
  const bool nvidia = target.compute_capability != 0;

  KernelSource source{.name = name, .passes = to_string(first)};
  if (passes.size() == 2) source.passes += " and " + to_string(passes.back().pass);
  source.text = "// " + name + ": " + source.passes + '\n' + hooks.preamble;
  std::string& text = source.text;
  text.append(define(constants)).append(kernels::values).append(kernels::lanes);
  text.append(nvidia ? kernels::nvidia : kernels::portable);
  text.append(butterflies(passes)).append(job_type(hooks)).append(kernels::group);
  text += pass_functions(passes.front(), 0, target);
  if (passes.size() == 2) {
    const Definitions own = pass_constants(passes.back(), 1, target);
    text += undefine(constants) + define(own) + pass_functions(passes.back(), first.stages.size(), target);
    text += undefine(own) + define(constants) + row_tile(passes.back().pass);
  }
  text += define(kernel_constants(name, passes, hooks, target));
  text += hooks.entry.empty() ? kernels::entry : hooks.entry;

  const std::size_t registers = occupancy(Demand(first, passes.back().pass), target).registers;
  if (nvidia) source.flags = "-cl-mad-enable -cl-nv-maxrregcount=" + to_string(registers);
  for (const auto& [parameter, type] : hooks.parameters) source.parameters.push_back(parameter);
  return source;
}

}  // namespace lehmer::fft
