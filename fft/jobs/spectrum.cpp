#include "jobs/spectrum.hpp"

#include <fft_kernels.hpp>

#include "planner/cost.hpp"

namespace lehmer::fft {
namespace {

constexpr std::size_t point_bytes = sizeof(cl_double2);

// On a CPU, rows an odd number of cache lines apart spread over the sets of the cache.
std::size_t padded(std::size_t points, const Target& target) {
  constexpr std::size_t line = 64 / point_bytes;
  return target.shape == Shape::cpu ? (divide_up(points, line) | 1U) * line : points;
}

}  // namespace

Twists twists_in_memory_order(const Problem& problem, const std::vector<Pass>& passes, std::size_t index) {
  Twists twists;
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const std::size_t length = passes[earlier].duty.length,
                      count = earlier == 0 ? problem.rows(length) : length;
    twists.frequency.insert(twists.frequency.begin(), {count, twists.order});
    twists.count *= count;
    twists.order *= length;
  }
  twists.order *= passes[index].duty.length;
  return twists;
}

Spectrum::Spectrum(const Runtime& runtime, const Design& design, const Hooks& single_pass_hooks)
    : runtime_(&runtime), problem_(design.problem), passes_(arrange_passes(design, runtime.target())) {
  if (passes_.size() == 1) {
    add_row_pass(single_pass_hooks);
    return;
  }
  row_pitch_ = padded(problem_.points / passes_.front().duty.length * problem_.sides(), runtime.target());
  buffer_ = runtime.allocate(row_pitch_ * row_count() * problem_.batch * point_bytes);
  for (std::size_t index = 1; index + 1 < passes_.size(); ++index) add_middle_pass(index);
  Hooks hooks = in_place_hooks(passes_.size() - 1);
  hooks.while_loading = "prefetch_rows";
  hooks.definitions["PREFETCH_DISTANCE"] =
      std::to_string(prefetch_distance(passes_.back(), runtime.target()));
  add_row_pass(hooks);
}

std::size_t Spectrum::centre() const {
  std::size_t position = 0;
  for (const Pass& pass : passes_) position = position * pass.duty.length + pass.centre();
  return position;
}

Hooks Spectrum::buffer_hooks(const Axes& start, std::size_t stride) {
  return {.load = "load_spectrum",
          .store = "store_spectrum",
          .definitions = {{"SPECTRUM_START(x)", expression(start)},
                          {"SPECTRUM_STRIDE", std::to_string(stride)},
                          {"PREFETCH_DISTANCE", "0"}},
          .parameters = {{"spectrum", "global Complex *"}},
          .sources = {kernels::spectrum}};
}

Hooks Spectrum::column_hooks() const {
  Axes start{{passes_.front().duty.time_neighbours, problem_.sides()}};
  if (problem_.batch > 1) start.push_back({problem_.batch, row_pitch_ * row_count()});
  Hooks hooks = buffer_hooks(start, row_pitch_);
  if (problem_.paired) {
    hooks.load = "load_paired";
    hooks.store = "store_paired";
    hooks.sources = {kernels::mirrored_columns};
    hooks.definitions["COLUMNS"] = std::to_string(passes_.front().duty.time_neighbours);
    hooks.definitions["PREFETCH_DISTANCE"] =
        std::to_string(prefetch_distance(passes_.front(), runtime_->target()));
  }
  return hooks;
}

Hooks Spectrum::in_place_hooks(std::size_t index) const {
  const Duty& duty = passes_[index].duty;
  const std::size_t inner = duty.time_neighbours, rows = row_count() * problem_.batch;
  return buffer_hooks({{inner, 1}, {duty.sequences / inner / rows, duty.length * inner}, {rows, row_pitch_}},
                      inner);
}

void Spectrum::add_middle_pass(std::size_t index) {
  const Twists twists = twists_in_memory_order(problem_, passes_, index);
  const Target& target = runtime_->target();
  forward_.emplace_back(*runtime_, "middle_forward", LoadedPass(*runtime_, passes_[index], twists),
                        in_place_hooks(index));
  backward_.emplace(backward_.begin(), *runtime_, "middle_backward",
                    LoadedPass(*runtime_, reversed(passes_[index], target), twists), in_place_hooks(index));
}

void Spectrum::add_row_pass(Hooks hooks) {
  const LoadedPass rows(*runtime_, passes_.back(),
                        twists_in_memory_order(problem_, passes_, passes_.size() - 1));
  hooks.definitions["FACTOR_SEQUENCES"] = std::to_string(factor_sequences());
  hooks.parameters["factor"] = "global Complex *";
  hooks.sources.push_back(kernels::pointwise);
  hooks.middle = "square_spectrum";
  rows_.emplace_back(*runtime_, "rows_square", rows, hooks);
  hooks.middle = "multiply_spectrum";
  rows_.emplace_back(*runtime_, "rows_multiply", rows, hooks);
  hooks.begin = "stop_at_spectrum";
  hooks.middle = "save_spectrum";
  rows_.emplace_back(*runtime_, "rows_prepare", rows, hooks);
}

cl::Buffer Spectrum::allocate_factor() const {
  return runtime_->allocate(factor_sequences() * passes_.back().duty.length * point_bytes);
}

void Spectrum::enqueue(Operation operation, const cl::Buffer& factor) {
  const std::size_t members = operation == Operation::prepare ? 1 : problem_.batch;
  const auto launch = [&](PassKernel& kernel) {
    if (passes_.size() > 1) kernel.set("spectrum", buffer_);
    kernel.launch(kernel.pass().duty.member_sequences * members);
  };
  for (PassKernel& kernel : forward_) launch(kernel);
  launch(row_kernel(operation).set("factor", factor));
  if (operation == Operation::prepare) return;
  for (PassKernel& kernel : backward_) launch(kernel);
}

std::string Spectrum::source(Operation operation) const {
  std::string text;
  for (const PassKernel& kernel : forward_) text += kernel.source().text;
  text += rows_[static_cast<std::size_t>(operation)].source().text;
  for (const PassKernel& kernel : backward_) text += kernel.source().text;
  return text;
}

}  // namespace lehmer::fft
