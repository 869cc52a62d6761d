#include "jobs/signal_hooks.hpp"

#include <array>

#include <fft_kernels.hpp>

#include "builder/roots.hpp"

namespace lehmer::fft {
namespace {

using std::to_string;

constexpr std::size_t fine_roots = 8192;

template <typename Enum, std::size_t count>
std::string name_of(Enum value, const std::array<const char*, count>& names) {
  return names.at(static_cast<std::size_t>(value));
}

std::string name_of(End end) { return name_of(end, std::array{"source", "target"}); }

// Stands for the format's own function, in the variables job, element and z.
std::string call_of_callback(End end, const Array& array) {
  const std::string field = "job->" + name_of(end);
  const bool planar = array.format == Format::planar, real = array.format == Format::real;
  std::string call = array.callback.name + "((global void *)" + field;
  if (planar) call += ", (global void *)" + field + "_imaginary";
  call += ", (uint)(" + field + "_offset / " + to_string(array.element_scalars()) + " + (element)), " +
          field + "_data";
  if (end == End::target) call += planar ? ", (z).x, (z).y" : real ? ", (z).x" : ", z";
  if (array.callback.local_bytes != 0) call += ", " + field + "_local";
  return end == End::source && real ? "(Complex)(" + call + "), 0)" : call + ")";
}

void add_callback(Hooks& hooks, End end, const Array& array) {
  const std::string source = array.callback.source + "\n\n";
  if (hooks.preamble != source) hooks.preamble += source;
  hooks.parameters[name_of(end) + "_data"] = "global void *";
  if (array.callback.local_bytes != 0) hooks.parameters[name_of(end) + "_local"] = "local Complex *";
  hooks.definitions[end == End::source ? "SOURCE_FORMAT(job, element)" : "TARGET_FORMAT(job, element, z)"] =
      call_of_callback(end, array);
}

void add_lags(Hooks& hooks, const Lags& lags) {
  hooks.definitions.insert({{"LAG_PERIOD", to_string(lags.period) + "L"},
                            {"FORWARD_LAGS", to_string(lags.forward) + "L"},
                            {"TAP_AT_LAG_ZERO", to_string(lags.tap_at_zero) + "L"},
                            {"TAPS_PER_LAG", to_string(lags.taps_per_lag)},
                            {"WRAP_LENGTH", to_string(lags.wrap_length) + "L"},
                            {"WRAP_SIGN", to_string(lags.wrap_sign)}});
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
  hooks.definitions.insert(
      {{"PACKED_LENGTH", to_string(roots.length)}, {"FINE_ROOTS", to_string(fine_roots)}});
  hooks.parameters["packing_roots"] = "const global Complex *";
}

void add_hook(Hooks& hooks, End end, const Access& access, const Walk& walk) {
  const bool loads = end == End::source;
  const std::string name = name_of(end), macro = loads ? "SOURCE_" : "TARGET_",
                    verb = loads ? "read_" : "write_";
  (loads ? hooks.load : hooks.store) = loads ? "load_signal" : "store_signal";
  hooks.sources.insert(hooks.sources.end(),
                       {kernels::signal, loads ? kernels::load_signal : kernels::store_signal});
  hooks.parameters.insert({{name, "global Scalar *"}, {name + "_offset", "ulong"}});
  // Each of a kernel's arguments adds to the time of a launch.
  (access.factor ? hooks.parameters : hooks.state)[name + "_factor"] = "Complex";
  (access.array.format == Format::planar ? hooks.parameters : hooks.state)[name + "_imaginary"] =
      "global Scalar *";
  hooks.definitions.insert(
      {{macro + "LINE(x)", expression(walk.line)},
       {macro + "STRIDE", to_string(walk.stride) + "L"},
       {macro + "INDEX(x)", expression(walk.index)},
       {macro + "STEP", to_string(walk.step) + "u"},
       {macro + "COUNT", to_string(access.count) + "L"},
       {macro + "SCALED", access.factor ? "1" : "0"},
       {macro + "WINDOW",
        verb + name_of(access.window, std::array{"whole", "bounded", "hermitian", "lagged"})},
       {macro + "PACKING", verb + name_of(access.packing, std::array{"single", "pair", "unpacked_spectrum",
                                                                     "packed_spectrum"})}});
  if (access.array.callback.name.empty()) {
    hooks.definitions[macro + "FORMAT"] =
        verb + name_of(access.array.format, std::array{"interleaved", "planar", "real"});
  } else {
    add_callback(hooks, end, access.array);
  }
  if (access.window == Window::lagged) add_lags(hooks, access.lags);
  if (access.packing_roots) use_packing_roots(hooks, *access.packing_roots);
  if (access.chirp) {
    hooks.definitions[macro + "CHIRP_LENGTH"] = to_string(access.chirp->length) + "L";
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
  if (kernel.takes(name + "_local"))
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
