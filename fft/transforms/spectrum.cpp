#include "engine/spectrum.hpp"

#include <fft_kernels.hpp>

#include "engine/occupancy.hpp"
#include "engine/system.hpp"

namespace lehmer::fft {

Twists twists_in_memory_order(const Problem& problem, const std::vector<Pass>& passes, std::size_t index) {
  Twists twists;
  for (std::size_t earlier = 0; earlier < index; ++earlier) {
    const std::size_t length = passes[earlier].spec.length,
                      count = earlier == 0 ? problem.rows(length) : length;
    twists.frequency.insert(twists.frequency.begin(), {count, twists.order});
    twists.count *= count;
    twists.order *= length;
  }
  if (passes.front().spec.in_simd_blocks) {
    const std::size_t lanes = problem.simd_block;
    twists.frequency = {{lanes, passes.front().spec.length / lanes}, {twists.count / lanes, 1}};
  }
  twists.order *= passes[index].spec.length;
  return twists;
}

SpectrumPasses::SpectrumPasses(const Runtime& runtime, const PlanChoice& choice)
    : runtime_(&runtime),
      problem_(choice.problem),
      passes_(arrange_passes(choice, runtime.target())),
      rows_(runtime, passes_.back(), twists_in_memory_order(problem_, passes_, passes_.size() - 1)) {
  if (passes_.size() == 1) return;
  const std::size_t row_points = passes_.front().spec.time_neighbours * problem_.sides();
  // A SIMD block's pitch counts values, and is odd to spread over the cache's sets.
  row_pitch_ = in_simd_blocks() ? row_points + 1 : runtime.target().row_pitch(row_points);
  for (std::size_t index = 1; index + 1 < passes_.size(); ++index) {
    const Twists twists = twists_in_memory_order(problem_, passes_, index);
    forward_.emplace_back(runtime, passes_[index], twists);
    backward_.emplace_back(runtime, reversed(passes_[index], runtime.target()), twists);
  }
}

std::size_t SpectrumPasses::buffer_bytes() const {
  return member_points() * problem_.batch * runtime_->target().point_bytes();
}

std::size_t SpectrumPasses::factor_bytes() const {
  const PassSpec& spec = rows_.pass.spec;
  return spec.member_sequences * spec.length * runtime_->target().point_bytes();
}

std::size_t SpectrumPasses::centre() const {
  std::size_t position = 0;
  for (const Pass& pass : passes_) position = position * pass.spec.length + pass.centre();
  return position;
}

long double SpectrumPasses::gain() const {
  use_extended_precision();
  long double product = 1;
  for (const Pass& pass : passes_) {
    for (const Stage& stage : pass.stages) product *= stage.gain;
  }
  return product;
}

// A row's first stage must find its points at equal distances.
bool SpectrumPasses::can_store_apart(std::size_t length) const {
  return length == 1 || (passes_.size() == 2 &&
                         rows_.pass.stages.front().span % (length * passes_.front().config.sequences) == 0);
}

std::string SpectrumPasses::stored_point(const BufferUse& use) const {
  if (use.stripe_length == 1 || !can_store_apart(use.stripe_length)) return "(x)";
  const std::size_t tile = passes_.front().config.sequences,
                    part = rows_.pass.spec.length / use.stripe_length;
  return expression({{tile, 1}, {use.stripe_length, part}, {part / tile, tile}});
}

Hooks SpectrumPasses::buffer_hooks(const Axes& start, std::size_t stride) {
  return {.load = "load_spectrum",
          .store = "store_spectrum",
          .definitions = {{"SPECTRUM_START(x)", expression(start)},
                          {"SPECTRUM_STRIDE", stride},
                          {"STORED_POINT(x)", "(x)"},
                          {"CACHED_POINTS", 0},
                          {"PREFETCH_DISTANCE", 0}},
          .parameters = {{"spectrum", "global Complex *"}},
          .sources = {kernels::spectrum}};
}

Hooks SpectrumPasses::simd_block_hooks(const Pass& pass) const {
  const std::string name = pass.works_in_place() ? "rows" : "columns";
  return {.load = "load_" + name,
          .store = "store_" + name,
          .move_values = true,
          .tile = pass.works_in_place() ? "own_simd_block" : "",
          .look_ahead = "look_ahead_of_" + name,
          .definitions = {{"SIMD_BLOCK_PITCH", row_pitch_},
                          {"PREFETCH_DISTANCE", prefetch_distance(pass, runtime_->target())}},
          .parameters = {{"spectrum", "global Complex *"}},
          .sources = {pass.works_in_place() ? kernels::row_blocks : kernels::column_blocks}};
}

Hooks SpectrumPasses::column_hooks(const BufferUse& use) const {
  const Pass& columns = passes_.front();
  if (in_simd_blocks()) return simd_block_hooks(columns);
  Axes start{{columns.spec.time_neighbours, problem_.sides()}};
  if (problem_.batch > 1) start.push_back({problem_.batch, member_points()});
  Hooks hooks = buffer_hooks(start, row_pitch_);
  if (!problem_.paired) return hooks;
  hooks.load = "load_paired";
  hooks.store = "store_paired";
  hooks.sources = {kernels::mirrored_columns};
  if (columns.spec.iterates()) hooks.while_loading = "prefetch_columns";
  if (use.pass_bits) hooks.pass_bit = false;
  hooks.cache_policies = use.cache_policies;
  // Fetching ahead slows stripes down.
  const std::size_t distance = use.stripe_length > 1 ? 0 : prefetch_distance(columns, runtime_->target());
  hooks.definitions.set({{"COLUMNS", columns.spec.time_neighbours},
                         {"STORED_POINT(x)", stored_point(use)},
                         {"CACHED_POINTS", use.cached_points},
                         {"PREFETCH_DISTANCE", distance}});
  return hooks;
}

Hooks SpectrumPasses::in_place_hooks(std::size_t index) const {
  const PassSpec& spec = passes_[index].spec;
  const std::size_t inner = spec.time_neighbours, rows = row_count() * problem_.batch;
  return buffer_hooks({{inner, 1}, {spec.sequences / inner / rows, spec.length * inner}, {rows, row_pitch_}},
                      inner);
}

Hooks SpectrumPasses::row_hooks(const BufferUse& use, Hooks single_pass_hooks) const {
  Hooks hooks = std::move(single_pass_hooks);
  if (in_simd_blocks()) {
    hooks = simd_block_hooks(rows_.pass);
  } else if (passes_.size() > 1) {
    hooks = in_place_hooks(passes_.size() - 1);
    hooks.definitions.set({{"STORED_POINT(x)", stored_point(use)}});
    if (problem_.interleaved == 1) {
      hooks.while_loading = "prefetch_rows";
      hooks.definitions.set({{"PREFETCH_DISTANCE", prefetch_distance(rows_.pass, runtime_->target())}});
    }
  }
  if (use.pass_bits) hooks.pass_bit = true;
  if (use.cache_policies) hooks.load = "load_cached";
  if (use.cached_points != 0) hooks.store = "store_cached";
  hooks.definitions.set(
      {{"CACHED_POINTS", use.cached_points}, {"FACTOR_SEQUENCES", rows_.pass.spec.member_sequences}});
  hooks.parameters["factor"] = "global Complex *";
  hooks.sources.push_back(kernels::pointwise);
  return hooks;
}

std::vector<PassKernel> SpectrumPasses::middle_forward() const {
  std::vector<PassKernel> result;
  result.reserve(forward_.size());
  for (const LoadedPass& loaded : forward_)
    result.emplace_back(*runtime_, "middle_forward", loaded, in_place_hooks(result.size() + 1));
  return result;
}

std::vector<PassKernel> SpectrumPasses::middle_backward() const {
  std::vector<PassKernel> result;
  for (std::size_t i = backward_.size(); i-- > 0;)
    result.emplace_back(*runtime_, "middle_backward", backward_[i], in_place_hooks(i + 1));
  return result;
}

}  // namespace lehmer::fft
