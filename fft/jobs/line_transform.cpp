#include "jobs/line_transform.hpp"

#include <fft_kernels.hpp>

#include "builder/roots.hpp"
#include "jobs/line_convolution.hpp"
#include "jobs/relay.hpp"

namespace lehmer::fft {
namespace {

// Shorter real lines are transformed as complex ones: they fit in registers, where packing saves nothing.
constexpr std::size_t shortest_packed_line = 34;

Problem transform_problem(const Lines& lines, std::size_t length) {
  return {Purpose::transform, length, lines.count(lines.outer), false, lines.count(lines.inner)};
}

void add_pass(Workshop& workshop, Schedule& schedule, const std::string& name, const LoadedPass& loaded,
              const Port& from, const Port& to) {
  schedule.add(
      {{workshop.runtime(), name, loaded, port_hooks(from, to)}, loaded.pass.duty.sequences, from, to});
}

// The first pass moves the data to scratch, and the last brings it back in natural order.
void add_direct(Workshop& workshop, Schedule& schedule, const Lines& lines, std::size_t length,
                const Access& from, const Access& to) {
  const Problem problem = transform_problem(lines, length);
  const std::vector<LoadedPass>& passes = workshop.transform_passes(problem);
  const Duty& first = passes.front().pass.duty;
  const std::size_t row = first.time_neighbours, pitch = workshop.target().row_pitch(row),
                    rows = first.length * problem.batch;
  Port source = schedule.port(from, lines, length / first.length);
  const Port target = schedule.port(to, lines, length / passes.back().pass.duty.length);
  Axes rows_by_frequency{{problem.interleaved, 1}};
  for (std::size_t index = 0; index + 1 < passes.size(); ++index) {
    const Duty& duty = passes[index].pass.duty;
    const std::size_t inner = duty.time_neighbours, block = duty.length * inner;
    const Access scratch{schedule.scratch_array(Store::between_passes, {pitch, rows})};
    const Port columns{scratch, index == 0 ? Walk{{{row, 1}, {problem.batch, first.length * pitch}}, pitch}
                                           : Walk{{{inner, 1}, {row / block, block}, {rows, pitch}}, inner}};
    const Port before = index == 0 ? source : columns;
    rows_by_frequency.push_back({duty.length, columns.walk.stride});
    source = {scratch, {rows_by_frequency, problem.interleaved}};
    source.walk.line.push_back({problem.batch, first.length * pitch});
    if (runs_as_relay(workshop.design(problem), workshop.target())) {
      return add_relay(workshop.runtime(), schedule, passes.front(), passes.back(),
                       {before, columns.walk, source.walk, target, pitch * rows});
    }
    add_pass(workshop, schedule, "columns", passes[index], before, columns);
  }
  add_pass(workshop, schedule, "rows", passes.back(), source, target);
}

Table upload_chirp(const Runtime& runtime, std::size_t length) {
  const RootTable root(2 * length);
  std::vector<std::complex<double>> chirp(length);
  for (std::size_t n = 0; 2 * n <= length; ++n) {
    chirp[n] = root(n * n);
    if (n != 0) chirp[length - n] = length % 2 == 0 ? chirp[n] : -chirp[n];
  }
  return {runtime.upload_points(std::move(chirp)), length};
}

// With c[n] = exp(-pi i n^2 / length), X[k] is c[k] times the convolution of x c with the conjugate of c.
// That convolution is cyclic for an even length and negacyclic for an odd one.
void add_chirped(Workshop& workshop, Schedule& schedule, Lines lines, std::size_t length, Access from,
                 Access to) {
  lines.outer.insert(lines.outer.begin(), lines.inner.begin(), lines.inner.end());
  lines.inner.clear();  // All lines share one factor.
  const LineConvolution convolution(
      workshop, lines, {length, length, length % 2 == 0 ? Mode::cyclic : Mode::negacyclic}, false);
  Workshop::Chirp& chirp = workshop.chirp(length, convolution.problem());
  if (chirp.table.length == 0) {
    chirp = {upload_chirp(workshop.runtime(), length), convolution.allocate_factor()};
    Array taps{.store = Store::table, .strides = Sizes(lines.sizes.size()), .table = chirp.table.buffer};
    taps.strides[lines.axis] = 1;
    convolution.add_preparation(workshop.setup(), {.array = taps, .factor = {{1, -1}}}, chirp.factor);
  }
  from.chirp = to.chirp = chirp.table;
  convolution.add_product(schedule, from, to, chirp.factor);
}

void add_complex(Workshop& workshop, Schedule& schedule, const Lines& lines, std::size_t length,
                 const Access& from, const Access& to) {
  (has_direct_transform(length) ? add_direct(workshop, schedule, lines, length, from, to)
                                : add_chirped(workshop, schedule, lines, length, from, to));
}

void add_packed_forward(Workshop& workshop, Schedule& schedule, const Lines& lines, std::size_t half,
                        const Access& from, const Access& to) {
  const Access pairs = from.packed(Packing::pair), halved = to.scaled(0.5);
  const Table roots = upload_packing_roots(workshop.runtime(), half);
  if (const LoadedPass* loaded = packed_tile_pass(workshop, transform_problem(lines, half))) {
    const Port source = schedule.port(pairs, lines, 1),
               target = schedule.port(halved.packed(Packing::single, roots), lines, 1);
    const Hooks hooks = packed_tile_hooks(loaded->pass, source, target, "store_unpacked_spectrum");
    schedule.add(
        {{workshop.runtime(), "real_rows", *loaded, hooks}, loaded->pass.duty.sequences, source, target});
    return;
  }
  Sizes sizes = lines.sizes;
  sizes[lines.axis] = half;
  const Access packed{schedule.scratch_array(Store::packed_spectrum, sizes)};
  add_complex(workshop, schedule, lines, half, pairs, packed);
  add_copy(workshop, schedule, packed.packed(Packing::unpacked_spectrum, roots), halved);
}

}  // namespace

void add_transform(Workshop& workshop, Schedule& schedule, std::size_t axis, std::size_t length,
                   const Access& from, const Access& to) {
  const Lines lines = lines_between(from.array, to.array, axis);
  const bool packs = length % 2 == 0 && length >= shortest_packed_line;
  if (from.array.format == Format::real) {
    if (packs) return add_packed_forward(workshop, schedule, lines, length / 2, from, to);
    return add_complex(workshop, schedule, lines, length, from, to.bounded(length / 2 + 1, length));
  }
  if (to.array.format != Format::real) return add_complex(workshop, schedule, lines, length, from, to);
  if (packs) {
    const Table roots = upload_packing_roots(workshop.runtime(), length / 2);
    return add_complex(workshop, schedule, lines, length / 2, from.packed(Packing::packed_spectrum, roots),
                       to.packed(Packing::pair));
  }
  Access hermitian = from;
  hermitian.window = Window::hermitian;
  hermitian.count = length;
  add_complex(workshop, schedule, lines, length, hermitian, to);
}

// A pass of length 1, in which each point is a sequence.
void add_copy(Workshop& workshop, Schedule& schedule, const Access& from, const Access& to) {
  const Lines lines = lines_between(from.array, to.array, 0);
  const std::size_t length = to.array.sizes.front();
  const Problem points{Purpose::transform, 1, lines.count(lines.outer), false,
                       lines.count(lines.inner) * length};
  add_pass(workshop, schedule, "copy", workshop.transform_passes(points).front(),
           schedule.port(from, lines, length), schedule.port(to, lines, length));
}

const LoadedPass* packed_tile_pass(Workshop& workshop, const Problem& packed) {
  if (2 * packed.points < shortest_packed_line || !is_smooth(packed.points)) return nullptr;
  const std::optional<Design>& design = workshop.find_design(packed);
  return design && design->schemes.size() == 1 ? &workshop.transform_passes(packed).front() : nullptr;
}

Hooks packed_tile_hooks(const Pass& pass, const Port& from, const Port& to, const std::string& on_spectrum) {
  Axes slots;
  for (const Stage& stage : pass.stages) slots.push_back({stage.radix, stage.pitch});
  Hooks hooks = port_hooks(from, to);
  hooks.on_spectrum = on_spectrum;
  hooks.definitions["SLOT_OF_FREQUENCY(x)"] = expression(slots);
  hooks.sources.push_back(kernels::packed_spectrum);
  return hooks;
}

}  // namespace lehmer::fft
