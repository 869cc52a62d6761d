#include "jobs/spectrum.hpp"

#include <fft_kernels.hpp>

#include "planner/occupancy.hpp"

namespace lehmer::fft {
namespace {

std::string verb_for(SpectrumPasses::Operation operation) {
  return std::array{"square", "multiply", "save"}.at(static_cast<std::size_t>(operation));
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
  if (passes.front().duty.in_bands) {
    const std::size_t lanes = problem.band;
    twists.frequency = {{lanes, passes.front().duty.length / lanes}, {twists.count / lanes, 1}};
  }
  twists.order *= passes[index].duty.length;
  return twists;
}

SpectrumPasses::SpectrumPasses(const Runtime& runtime, const Design& design)
    : runtime_(&runtime),
      problem_(design.problem),
      passes_(arrange_passes(design, runtime.target())),
      rows_(runtime, passes_.back(), twists_in_memory_order(problem_, passes_, passes_.size() - 1)) {
  if (passes_.size() == 1) return;
  const std::size_t row_points = passes_.front().duty.time_neighbours * problem_.sides();
  // A band's pitch counts values, and is odd to spread over the cache's sets.
  row_pitch_ = in_bands() ? row_points + 1 : runtime.target().row_pitch(row_points);
  for (std::size_t index = 1; index + 1 < passes_.size(); ++index) {
    const Twists twists = twists_in_memory_order(problem_, passes_, index);
    forward_.emplace_back(runtime, passes_[index], twists);
    backward_.emplace_back(runtime, reversed(passes_[index], runtime.target()), twists);
  }
}

std::size_t SpectrumPasses::buffer_bytes() const {
  return member_points() * problem_.batch * runtime_->target().point_bytes();
}

cl::Buffer SpectrumPasses::allocate_factor() const {
  const Duty& duty = rows_.pass.duty;
  return runtime_->allocate(duty.member_sequences * duty.length * runtime_->target().point_bytes());
}

std::size_t SpectrumPasses::centre() const {
  std::size_t position = 0;
  for (const Pass& pass : passes_) position = position * pass.duty.length + pass.centre();
  return position;
}

Hooks SpectrumPasses::buffer_hooks(const Axes& start, std::size_t stride) {
  return {.load = "load_spectrum",
          .store = "store_spectrum",
          .definitions = {{"SPECTRUM_START(x)", expression(start)},
                          {"SPECTRUM_STRIDE", std::to_string(stride)},
                          {"CACHED_POINTS", "0"},
                          {"PREFETCH_DISTANCE", "0"}},
          .parameters = {{"spectrum", "global Complex *"}},
          .sources = {kernels::spectrum}};
}

Hooks SpectrumPasses::band_hooks(const Pass& pass) const {
  const std::string name = pass.works_in_place() ? "rows" : "columns";
  return {.load = "load_" + name,
          .store = "store_" + name,
          .move_values = true,
          .tile = pass.works_in_place() ? "own_band" : "",
          .look_ahead = "look_ahead_of_" + name,
          .definitions = {{"BAND_PITCH", std::to_string(row_pitch_)},
                          {"PREFETCH_DISTANCE", std::to_string(prefetch_distance(pass, runtime_->target()))}},
          .parameters = {{"spectrum", "global Complex *"}},
          .sources = {pass.works_in_place() ? kernels::row_bands : kernels::column_bands}};
}

Hooks SpectrumPasses::column_hooks() const {
  if (in_bands()) return band_hooks(passes_.front());
  Axes start{{passes_.front().duty.time_neighbours, problem_.sides()}};
  if (problem_.batch > 1) start.push_back({problem_.batch, member_points()});
  Hooks hooks = buffer_hooks(start, row_pitch_);
  if (problem_.paired) {
    hooks.load = "load_paired";
    hooks.store = "store_paired";
    hooks.sources = {kernels::mirrored_columns};
    if (problem_.purpose == Purpose::squaring) hooks.while_loading = "prefetch_columns";
    hooks.definitions["COLUMNS"] = std::to_string(passes_.front().duty.time_neighbours);
    hooks.definitions["PREFETCH_DISTANCE"] =
        std::to_string(prefetch_distance(passes_.front(), runtime_->target()));
  }
  return hooks;
}

Hooks SpectrumPasses::in_place_hooks(std::size_t index) const {
  const Duty& duty = passes_[index].duty;
  const std::size_t inner = duty.time_neighbours, rows = row_count() * problem_.batch;
  return buffer_hooks({{inner, 1}, {duty.sequences / inner / rows, duty.length * inner}, {rows, row_pitch_}},
                      inner);
}

Hooks SpectrumPasses::row_hooks(Operation operation, Hooks single_pass_hooks) const {
  Hooks hooks = std::move(single_pass_hooks);
  if (in_bands()) {
    hooks = band_hooks(rows_.pass);
  } else if (passes_.size() > 1) {
    hooks = in_place_hooks(passes_.size() - 1);
    if (problem_.interleaved == 1) {
      hooks.while_loading = "prefetch_rows";
      hooks.definitions["PREFETCH_DISTANCE"] =
          std::to_string(prefetch_distance(rows_.pass, runtime_->target()));
    }
  }
  hooks.definitions["FACTOR_SEQUENCES"] = std::to_string(rows_.pass.duty.member_sequences);
  (operation == Operation::square ? hooks.state : hooks.parameters)["factor"] = "global Complex *";
  hooks.sources.push_back(kernels::pointwise);
  if (operation == Operation::prepare) hooks.begin = "stop_at_spectrum";
  hooks.middle = verb_for(operation) + "_spectrum";
  return hooks;
}

std::vector<PassKernel> SpectrumPasses::kernels(Operation operation, const Hooks& single_pass_hooks) const {
  std::vector<PassKernel> result;
  for (std::size_t i = 0; i < forward_.size(); ++i) {
    result.emplace_back(*runtime_, "middle_forward", forward_[i], in_place_hooks(i + 1));
  }
  result.emplace_back(*runtime_, "rows_" + verb_for(operation), rows_,
                      row_hooks(operation, single_pass_hooks));
  if (operation == Operation::prepare) return result;
  for (std::size_t i = backward_.size(); i-- > 0;) {
    result.emplace_back(*runtime_, "middle_backward", backward_[i], in_place_hooks(i + 1));
  }
  return result;
}

Spectrum::Spectrum(const Runtime& runtime, const Design& design)
    : SpectrumPasses(runtime, design),
      buffer_(runtime.allocate(buffer_bytes())),
      kernels_{kernels(Operation::square), kernels(Operation::multiply), kernels(Operation::prepare)} {}

void Spectrum::enqueue(Operation operation, const cl::Buffer& factor, std::size_t members) {
  for (PassKernel& kernel : kernels_.at(static_cast<std::size_t>(operation))) {
    if (kernel.takes("factor")) kernel.set("factor", factor);
    kernel.set("spectrum", buffer_).launch(members * kernel.pass().duty.member_sequences);
  }
}

}  // namespace lehmer::fft
