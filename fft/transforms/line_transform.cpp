#include "transforms/line_transform.hpp"

#include <fft_kernels.hpp>

#include "codegen/roots.hpp"
#include "transforms/fused_passes.hpp"
#include "transforms/line_convolution.hpp"

namespace lehmer::fft {
namespace {

// Shorter real lines are transformed as complex ones: they fit in registers, where packing saves nothing.
constexpr std::size_t shortest_packed_line = 34;

Problem transform_problem(const Lines& lines, std::size_t length) {
  return {.points = length,
          .batch = lines.count(lines.outer),
          .interleaved = lines.count(lines.inner),
          .height = lines.height};
}

void add_pass(PlanContext& plan_context, LaunchList& launches, const std::string& name,
              const LoadedPass& loaded, const Port& from, const Port& to) {
  launches.add({{plan_context.runtime(), name, loaded, port_hooks(loaded.pass, from, to)},
                loaded.pass.spec.sequences,
                from,
                to});
}

// A GPU's short runs of an odd row would straddle its cache lines. In a batch they do anyway, since tiles run
// on from one member into the next. Short transforms would lose more by the arithmetic.
std::size_t scratch_pitch(std::size_t row, const Problem& problem, const Target& target) {
  const bool aligns = target.shape == Shape::gpu && problem.batch == 1 && problem.points > (1U << 20U);
  return aligns ? round_up(row, 128 / target.point_bytes()) : target.row_pitch(row);
}

// The first pass moves the data to scratch, and the last brings it back in natural order.
void add_direct(PlanContext& plan_context, LaunchList& launches, const Lines& lines, std::size_t length,
                const Access& from, const Access& to) {
  const Problem problem = transform_problem(lines, length);
  const std::vector<LoadedPass>& passes = plan_context.transform_passes(problem);
  const PassSpec& first = passes.front().pass.spec;
  const std::size_t row = first.time_neighbours, pitch = scratch_pitch(row, problem, plan_context.target()),
                    rows = first.length * problem.batch;
  Port source = launches.port(from, lines, length / first.length);
  const Port target = launches.port(to, lines, length / passes.back().pass.spec.length);
  Axes rows_by_frequency{{problem.interleaved, 1}};
  for (std::size_t index = 0; index + 1 < passes.size(); ++index) {
    const PassSpec& spec = passes[index].pass.spec;
    const std::size_t inner = spec.time_neighbours, block = spec.length * inner;
    const Access scratch{launches.scratch_array(Store::between_passes, {pitch, rows})};
    const Port columns{scratch, index == 0 ? Walk{{{row, 1}, {problem.batch, first.length * pitch}}, pitch}
                                           : Walk{{{inner, 1}, {row / block, block}, {rows, pitch}}, inner}};
    const Port before = index == 0 ? source : columns;
    rows_by_frequency.push_back({spec.length, columns.walk.stride});
    source = {scratch, {rows_by_frequency, problem.interleaved}};
    source.walk.line.push_back({problem.batch, first.length * pitch});
    if (fuses_passes(plan_context.choice(problem), plan_context.target())) {
      return add_fused_passes(plan_context.runtime(), launches, passes.front(), passes.back(),
                              {before, columns.walk, source.walk, target, pitch * rows});
    }
    add_pass(plan_context, launches, "columns", passes[index], before, columns);
  }
  add_pass(plan_context, launches, "rows", passes.back(), source, target);
}

Table upload_chirp(const Runtime& runtime, std::size_t length) {
  const RootTable root(2 * length);
  std::vector<std::complex<double>> chirp(length);
  for (std::size_t n = 0; 2 * n <= length; ++n) {
    chirp[n] = root(n * n);
    if (n != 0) chirp[length - n] = length % 2 == 0 ? chirp[n] : -chirp[n];
  }
  return {runtime.upload_points(chirp), length};
}

// With c[n] = exp(-pi i n^2 / length), X[k] is c[k] times the convolution of x c with the conjugate of c.
// That convolution is cyclic for an even length and negacyclic for an odd one.
void add_chirped(PlanContext& plan_context, LaunchList& launches, Lines lines, std::size_t length,
                 Access from, Access to) {
  lines.outer.insert(lines.outer.begin(), lines.inner.begin(), lines.inner.end());
  lines.inner.clear();  // All lines share one factor.
  const Wrap wrap{.length = length, .taps = length, .negacyclic = length % 2 == 1};
  const LineConvolution convolution(plan_context, lines, wrap.periods(), false);
  PlanContext::Chirp& chirp = plan_context.chirp(length, convolution.problem());
  if (chirp.table.length == 0) {
    chirp = {upload_chirp(plan_context.runtime(), length), convolution.allocate_factor()};
    Array taps{.store = Store::table, .strides = Sizes(lines.sizes.size()), .table = chirp.table.buffer};
    taps.strides[lines.axis] = 1;
    const Access conjugates = wrap.lagged({.array = taps, .factor = {{1, -1}}}, convolution.period());
    convolution.add_preparation(plan_context.setup(), conjugates, chirp.factor);
  }
  from.chirp = to.chirp = chirp.table;
  convolution.add_product(launches, from, to, chirp.factor);
}

void add_complex(PlanContext& plan_context, LaunchList& launches, const Lines& lines, std::size_t length,
                 const Access& from, const Access& to) {
  (has_direct_transform(length) ? add_direct(plan_context, launches, lines, length, from, to)
                                : add_chirped(plan_context, launches, lines, length, from, to));
}

void add_packed_forward(PlanContext& plan_context, LaunchList& launches, const Lines& lines, std::size_t half,
                        const Access& from, const Access& to) {
  const Access pairs = from.packed(Packing::pair), halved = to.scaled(0.5);
  const Table roots = upload_packing_roots(plan_context.runtime(), half);
  if (const LoadedPass* loaded = packed_tile_pass(plan_context, transform_problem(lines, half))) {
    const Port source = launches.port(pairs, lines, 1),
               target = launches.port(halved.packed(Packing::single, roots), lines, 1);
    const Hooks hooks = packed_tile_hooks(loaded->pass, source, target, "store_unpacked_spectrum");
    launches.add(
        {{plan_context.runtime(), "real_rows", *loaded, hooks}, loaded->pass.spec.sequences, source, target});
    return;
  }
  Sizes sizes = lines.sizes;
  sizes[lines.axis] = half;
  const Access packed{launches.scratch_array(Store::packed_spectrum, sizes)};
  add_complex(plan_context, launches, lines, half, pairs, packed);
  add_copy(plan_context, launches, lines.axis, packed.packed(Packing::unpacked_spectrum, roots), halved);
}

}  // namespace

double direct_time(PlanContext& plan_context, const Lines& lines) {
  const std::optional<PlanChoice>& choice =
      plan_context.find_choice(transform_problem(lines, lines.sizes[lines.axis]));
  return choice ? choice->time : std::numeric_limits<double>::infinity();
}

void add_transform(PlanContext& plan_context, LaunchList& launches, std::size_t axis, std::size_t length,
                   const Access& from, const Access& to, std::size_t height) {
  const Lines lines = lines_between(from.array, to.array, axis, height);
  const bool packs = length % 2 == 0 && length >= shortest_packed_line;
  if (from.array.format == Format::real) {
    if (packs) return add_packed_forward(plan_context, launches, lines, length / 2, from, to);
    return add_complex(plan_context, launches, lines, length, from, to.bounded(length / 2 + 1, length));
  }
  if (to.array.format != Format::real) return add_complex(plan_context, launches, lines, length, from, to);
  if (packs) {
    const Table roots = upload_packing_roots(plan_context.runtime(), length / 2);
    return add_complex(plan_context, launches, lines, length / 2,
                       from.packed(Packing::packed_spectrum, roots), to.packed(Packing::pair));
  }
  Access hermitian = from;
  hermitian.window = Window::hermitian;
  hermitian.count = length;
  add_complex(plan_context, launches, lines, length, hermitian, to);
}

// A pass of length 1, in which each point is a sequence.
void add_copy(PlanContext& plan_context, LaunchList& launches, std::size_t axis, const Access& from,
              const Access& to) {
  const Lines lines = lines_between(from.array, to.array, axis);
  const std::size_t length = to.array.sizes[axis];
  const Problem points{Purpose::transform, 1, lines.count(lines.outer), false,
                       lines.count(lines.inner) * length};
  add_pass(plan_context, launches, "copy", plan_context.transform_passes(points).front(),
           launches.port(from, lines, length), launches.port(to, lines, length));
}

const LoadedPass* packed_tile_pass(PlanContext& plan_context, const Problem& packed) {
  if (2 * packed.points < shortest_packed_line || !is_smooth(packed.points)) return nullptr;
  const std::optional<PlanChoice>& choice = plan_context.find_choice(packed);
  return choice && choice->configs.size() == 1 ? &plan_context.transform_passes(packed).front() : nullptr;
}

Hooks packed_tile_hooks(const Pass& pass, const Port& from, const Port& to, const std::string& on_spectrum) {
  Axes slots;
  for (const Stage& stage : pass.stages) slots.push_back({stage.radix, stage.pitch});
  Hooks hooks = port_hooks(pass, from, to);
  hooks.on_spectrum = on_spectrum;
  hooks.definitions.set({{"SLOT_OF_FREQUENCY(x)", expression(slots)}});
  hooks.sources.push_back(kernels::packed_spectrum);
  return hooks;
}

}  // namespace lehmer::fft
