#include "transforms/signal_hooks.hpp"

#include <array>

#include <fft_kernels.hpp>

#include "codegen/roots.hpp"

namespace lehmer::fft {
namespace {

constexpr std::size_t fine_roots = 8192;

template <typename Enum, std::size_t count>
std::string name_of(Enum value, const std::array<const char*, count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

std::string name_of(End end) { return name_of(end, std::array{"source", "target"}); }

// The caller's function comes after all of ours, and is reached through one whose names cannot clash with its
// own.
void add_callback(Hooks& hooks, End end, const Array& array) {
  const std::string name = name_of(end);
  const bool loads = end == End::source, planar = array.format == Format::planar,
             real = array.format == Format::real;
  const std::string head = std::format(
      "static inline __attribute__((always_inline)) lehmer_Complex lehmer_{}_callback(global void "
      "*lehmer_first, "
      "global void *lehmer_second, uint lehmer_offset, global void *lehmer_data, local void *lehmer_local, "
      "lehmer_Complex lehmer_z)",
      name);
  const std::string_view value = planar ? ", lehmer_z.s0, lehmer_z.s1"
                                 : real ? ", lehmer_z.s0"
                                        : ", lehmer_z";
  const std::string call =
      std::format("{}(lehmer_first{}, lehmer_offset, lehmer_data{}{})", array.callback.name,
                  planar ? ", lehmer_second" : "", loads ? "" : value,
                  array.callback.local_bytes != 0 ? ", lehmer_local" : "");
  hooks.declarations.push_back(head + ";\n");
  hooks.appendix.push_back(std::format("#line 1\n{}\n\n", array.callback.source));
  hooks.appendix.push_back(std::format("{} {{\n  {}{};\n  return lehmer_z;\n}}\n", head,
                                       !loads ? ""
                                       : real ? "lehmer_z.s0 = "
                                              : "lehmer_z = ",
                                       call));
  hooks.parameters[name + "_data"] = "global void *";
  (array.callback.local_bytes != 0 ? hooks.parameters : hooks.state)[name + "_local"] = "local Complex *";
  hooks.definitions.set({{loads ? "SOURCE_FORMAT(context, element)" : "TARGET_FORMAT(context, element, z)",
                          std::format("lehmer_{0}_callback(context->{0}, context->{0}_imaginary, "
                                      "context->{0}_offset / {1} + (element), "
                                      "context->{0}_data, context->{0}_local, {2})",
                                      name, array.element_scalars(), loads ? "0" : "z")}});
}

// So that the kernels' index arithmetic has 64 bits.
std::string as_long(std::integral auto number) { return std::format("{}L", number); }

void add_lags(Hooks& hooks, const Lags& lags) {
  hooks.definitions.set({{"LAG_PERIOD", as_long(lags.period)},
                         {"TAPS_PER_LAG", lags.taps_per_lag},
                         {"WRAP_LENGTH", as_long(lags.wrap_length)},
                         {"WRAP_SIGN", lags.wrap_sign}});
}

void add_blocks(Hooks& hooks, End end, const Blocks& blocks, Packing packing) {
  const bool loads = end == End::source;
  std::string periods;
  Sizes convolved;
  for (std::size_t axis = 0; axis < blocks.periods.size(); ++axis) {
    periods += std::format("{}u, ", blocks.periods[axis]);
    if (blocks.periods[axis] > 1) convolved.push_back(axis);
  }
  (loads ? hooks.load : hooks.store) = loads ? "load_block" : "store_block";
  hooks.declarations.emplace_back(kernels::tiling);
  hooks.sources.insert(hooks.sources.begin(), kernels::overlap_save);
  hooks.parameters[name_of(end) + "_tiling"] = "Tiling";
  hooks.definitions.set({{loads ? "SOURCE_IN_BLOCKS" : "TARGET_IN_BLOCKS", true},
                         {"BLOCK_AXES", blocks.periods.size()},
                         {"BLOCK_PERIODS", periods},
                         {"FIRST_AXIS", convolved.front()},
                         {"LAST_AXIS", convolved.back()},
                         {"CONTIGUOUS", blocks.contiguous},
                         {"BLOCK_PACKING", name_of(packing, std::array{"SINGLE", "PAIR", "TWO_BLOCKS"})}});
}

// Whether each line is a whole sequence, and starts where the one before it ends.
bool lines_run_on(const Pass& pass, const Access& access, const Walk& walk) {
  const bool is_plain =
      access.window == Window::whole && access.packing == Packing::single && !access.chirp && !access.blocks;
  const Axes in_a_row{{pass.spec.sequences, pass.spec.length * walk.stride}};
  return is_plain && walk.step == 1 && expression(walk.line) == expression(in_a_row);
}

// A CPU moves blocks by whole vectors, if the pass allows it.
void move_blocks_in_runs(Hooks& hooks, End end, const Pass& pass, const Access& access, const Walk& walk) {
  const std::size_t neighbours = walk.step == 1 ? pass.spec.length : walk.step;
  if (pass.lanes == 1 || pass.stages.size() == 1 || neighbours % pass.lanes != 0) return;
  Axes slots;
  for (const Stage& stage : pass.stages) slots.insert(slots.begin(), {stage.radix, stage.pitch});
  (end == End::source ? hooks.fill : hooks.drain) = end == End::source ? "fill_tile" : "drain_tile";
  hooks.sources.push_back(kernels::block_runs);
  hooks.definitions.set({{"SLOT_OF_POSITION(x)", expression(slots)},
                         {"COLUMNS_OF_BLOCK", walk.step},
                         {"ELEMENT_SCALARS", access.array.element_scalars()}});
}

}  // namespace

Access Access::bounded(std::size_t positions, std::size_t of) const {
  Access access = *this;
  if (positions < of) access.window = Window::bounded;
  access.count = positions;
  return access;
}

Access Access::scaled(double scale) const {
  Access access = *this;
  access.factor = factor.value_or(std::complex(1.0, 1.0)) * scale;
  return access;
}

Access Access::packed(Packing how, const std::optional<Table>& roots) const {
  Access access = *this;
  access.packing = how;
  access.packing_roots = roots;
  return access;
}

Table upload_packing_roots(const Runtime& runtime, std::size_t length) {
  const RootTable root(2 * length);
  std::vector<std::complex<double>> table;
  for (std::size_t k = 0; k <= length && k < fine_roots; ++k) table.push_back(root(k));
  for (std::size_t k = 0; k <= length; k += fine_roots) table.push_back(root(k));
  return {runtime.upload_points(table), length};
}

void use_packing_roots(Hooks& hooks, const Table& roots) {
  hooks.definitions.set({{"PACKED_LENGTH", roots.length}, {"FINE_ROOTS", fine_roots}});
  hooks.parameters["packing_roots"] = "const global Complex *";
}

void add_hook(Hooks& hooks, End end, const Pass& pass, const Access& access, const Walk& walk) {
  const bool loads = end == End::source;
  const std::string name = name_of(end), macro = loads ? "SOURCE_" : "TARGET_",
                    verb = loads ? "read_" : "write_";
  (loads ? hooks.load : hooks.store) = loads ? "load_signal" : "store_signal";
  (loads ? hooks.loads_run_on : hooks.stores_run_on) = lines_run_on(pass, access, walk);
  hooks.sources.insert(hooks.sources.end(),
                       {kernels::signal, loads ? kernels::load_signal : kernels::store_signal});
  hooks.parameters.insert({{name, "global Scalar *"}, {name + "_offset", "ulong"}});
  // Each of a kernel's arguments adds to the time of a launch.
  (access.factor ? hooks.parameters : hooks.state)[name + "_factor"] = "Complex";
  (access.array.format == Format::planar ? hooks.parameters : hooks.state)[name + "_imaginary"] =
      "global Scalar *";
  hooks.definitions.set(
      {{macro + "LINE(x)", expression(walk.line)},
       {macro + "STRIDE", as_long(walk.stride)},
       {macro + "INDEX(x)", expression(walk.index)},
       {macro + "STEP", std::format("{}u", walk.step)},
       {macro + "COUNT", as_long(access.count)},
       {macro + "SCALED", access.factor.has_value()},
       {macro + "WINDOW",
        verb + name_of(access.window, std::array{"whole", "bounded", "hermitian", "lagged"})},
       {macro + "PACKING",
        verb + name_of(access.packing,
                       std::array{"single", "pair", "pair", "unpacked_spectrum", "packed_spectrum"})}});
  if (access.array.callback.name.empty()) {
    hooks.definitions.set({{macro + "FORMAT", verb + name_of(access.array.format,
                                                             std::array{"interleaved", "planar", "real"})}});
  } else {
    add_callback(hooks, end, access.array);
  }
  if (access.window == Window::lagged) add_lags(hooks, access.lags);
  if (access.blocks) {
    add_blocks(hooks, end, *access.blocks, access.packing);
    move_blocks_in_runs(hooks, end, pass, access, walk);
  }
  if (access.packing_roots) use_packing_roots(hooks, *access.packing_roots);
  if (access.chirp) {
    hooks.definitions.set({{macro + "CHIRP_LENGTH", as_long(access.chirp->length)}});
    hooks.parameters["chirp"] = "const global Complex *";
  }
}

void set_constants(PassKernel& kernel, End end, const Access& access) {
  const std::string name = name_of(end);
  if (access.factor && kernel.pass().point_bytes == sizeof *access.factor) {
    kernel.set(name + "_factor", *access.factor);
  } else if (access.factor) {
    kernel.set(name + "_factor", std::complex<float>(*access.factor));
  }
  kernel.set(name + "_local", cl::Local(access.array.callback.local_bytes));
  if (access.packing_roots) kernel.set("packing_roots", access.packing_roots->buffer);
  if (access.chirp) kernel.set("chirp", access.chirp->buffer);
}

void bind(PassKernel& kernel, End end, const Array& array, const Binding& binding) {
  const bool loads = end == End::source;
  kernel.set(loads ? "source" : "target", binding.memory);
  kernel.set(loads ? "source_offset" : "target_offset", cl_ulong{binding.scalar_offset});
  if (array.format == Format::planar)
    kernel.set(loads ? "source_imaginary" : "target_imaginary", binding.imaginary);
  if (!array.callback.name.empty()) kernel.set(loads ? "source_data" : "target_data", binding.callback_data);
}

}  // namespace lehmer::fft
