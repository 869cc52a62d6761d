#include "convolution/recipe.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "engine/cost.hpp"

namespace lehmer::fft {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

// Microseconds for a launch, or else for a million floats in and out. Only comparisons on one device mean
// anything.
struct MethodPrices {
  double launch;
  double direct, term, unrolled_term;
  double one_pass;
  double crowding;  // The share by which a pass slows down if its tile takes all of the local memory.
  double several_passes;
};

// Fitted to an H200, and roughly to PoCL on a Zen 5.
constexpr MethodPrices gpu_method_prices{5, 1.4, 0.2, 0.051, 2.6, 2, 8.5};
constexpr MethodPrices cpu_method_prices{20, 250, 10, 10, 620, 0.5, 1700};

const MethodPrices& method_prices(const Target& target) {
  return target.shape == Shape::gpu ? gpu_method_prices : cpu_method_prices;
}

double megafloats(const Job& job, double elements) { return elements * real(job.kind.element_bytes()) / 4e6; }

// Every new period has to be compiled, so an octave has only a few.
std::size_t coarse_period(std::size_t least, bool is_only_axis) {
  if (least <= (is_only_axis ? 4096 : 16)) return std::bit_ceil(std::max<std::size_t>(least, 2));
  const std::size_t step = std::bit_floor(least) / (is_only_axis ? 4 : 8), steps = divide_up(least, step);
  return (steps == 11 || steps == 13 ? steps + 1 : steps) * step;
}

// The least period in which no wanted result falls on another.
std::size_t whole_period(const JobAxis& axis) {
  return std::max(
      {axis.length + axis.taps - 1 - axis.skipped, axis.skipped + axis.results, axis.length, axis.taps});
}

// Tries the periods that suit each axis in every combination.
class BlockSearch {
 public:
  struct Candidate {
    OverlapSaveRecipe recipe;
    double time = never;
    double steady_time = never;  ///< For each result of an endless signal.
  };

  BlockSearch(const Job& job, const Target& target)
      : job_(job),
        target_(target),
        order_(job.numbering()),
        convolved_(std::ranges::count(job.axes, true, &JobAxis::convolved)),
        trial_{.periods = Sizes(order_.size(), 1), .kernels = job.kernel_count()} {
    try_from(0);
  }

  // The best blocks for an endless signal also serve others, unless that loses much.
  [[nodiscard]] const Candidate& best() const {
    return fastest_.time < (convolved_ == 1 ? 0.8 : 0.9) * steadiest_.time ? fastest_ : steadiest_;
  }

 private:
  void try_from(std::size_t place) {  // NOLINT(misc-no-recursion)
    if (place == order_.size()) {
      for (const bool two_blocks : {false, true}) {
        trial_.two_blocks = two_blocks;
        if (!two_blocks || !job_.kind.complex) price_trial();
      }
      return;
    }
    const JobAxis& axis = job_.axes[order_[place]];
    std::size_t& period = trial_.periods[place];
    if (axis.convolved && convolved_ <= 3) {
      const std::size_t longest = std::max<std::size_t>(32 * axis.taps, convolved_ == 1 ? 2048 : 128);
      for (period = std::bit_ceil(axis.taps + 1); period <= longest; period *= 2) try_from(place + 1);
    }
    period = axis.convolved ? coarse_period(whole_period(axis), convolved_ == 1) : 1;
    try_from(place + 1);
  }

  void price_trial() {
    double sequences = 1, elements = 1, kept = 1, row = 0;
    for (std::size_t place = 0; place < order_.size(); ++place) {
      const JobAxis& axis = job_.axes[order_[place]];
      const std::size_t period = trial_.periods[place];
      const bool is_first = axis.convolved && row == 0;
      if (is_first) row = real(period);
      sequences *= real(trial_.cut(axis, period, is_first).blocks);
      elements *= real(period);
      if (!axis.convolved) continue;
      // A period that is not a power of two was made to measure, and so says nothing of other lengths.
      kept *=
          std::has_single_bit(period) ? std::max(0.0, real(period) - real(axis.taps) + 1) / real(period) : 0;
    }
    const bool in_pairs = !job_.kind.complex && !trial_.two_blocks;
    const double points = in_pairs ? elements / 2 : elements;
    if (points * sequences >= 0x1p31 || elements > 0x1p31) return;  // Kernels count in 32 bits.
    if (trial_.two_blocks) elements *= 2;

    const MethodPrices& price = method_prices(target_);
    const double share = points * real(target_.value_bytes()) / real(target_.local_bytes);
    const bool in_one_pass = share < 0.6;
    const double doublings = std::max(0.0, std::log2(points) - 17);  // Of passes that are long already.
    const double passes = in_one_pass ? price.one_pass * (1 + price.crowding * share)
                                      : price.several_passes * (1 + 0.03 * doublings * doublings);
    const double unit = passes * (in_pairs ? 1.18 : 1) * (1 + 4 / row);
    // Transforming the kernel counts for half, since it may be used again.
    const double charged =
        (in_one_pass ? std::ceil(sequences / real(target_.lanes)) * real(target_.lanes) : sequences) +
        0.25 * real(trial_.kernels);
    trial_.is_lone_sequence = sequences == 1;
    const double time = (in_one_pass ? 2 : 4) * price.launch + unit * megafloats(job_, charged * elements);
    if (time < fastest_.time) fastest_ = {trial_, time};
    if (unit / kept < steadiest_.steady_time) steadiest_ = {trial_, time, unit / kept};
  }

  const Job& job_;
  const Target& target_;
  Sizes order_;
  std::ptrdiff_t convolved_;
  OverlapSaveRecipe trial_;
  Candidate fastest_, steadiest_;
};

struct PricedSum {
  DirectSumRecipe recipe;
  double time = never;
};

// Two sides that fill a CPU's registers with sums, or a GPU's group with items.
void shape_blocks(DirectSumRecipe& recipe, bool is_flat, bool complex, const Target& target) {
  DirectSumRecipe::Side &x = recipe.x, &y = recipe.y;
  x.patch = is_flat ? 128 : 16;
  y.patch = is_flat ? 1 : 8;
  if (target.shape == Shape::cpu) {
    recipe.lanes = target.lanes;
    x.sums = (is_flat ? 12 : 4) / (complex ? 2 : 1);  // AVX2 has 16 registers, and the taps need some.
    y.sums = is_flat ? 1 : 3;
    return;
  }
  const std::size_t items = std::min<std::size_t>(128, std::bit_floor(target.group_size));
  x.items = is_flat ? items : std::min<std::size_t>(32, items);
  y.items = items / x.items;
  x.sums = is_flat ? 7 : 3;  // Odd, so that neighbouring items read from different banks.
  y.sums = is_flat ? 1 : complex ? 4 : 8;
}

PricedSum price_direct_sum(const Job& job, const Target& target) {
  const Sizes order = job.numbering();
  Sizes places;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (job.axes[order[place]].convolved) places.push_back(place);
  }
  if (places.size() > 2) return {};
  const bool is_flat = places.size() == 1;
  DirectSumRecipe recipe{
      .x = {places[0]}, .y = {is_flat ? order.size() : places[1]}, .axes = order.size() + (is_flat ? 1 : 0)};
  shape_blocks(recipe, is_flat, job.kind.complex, target);
  const JobAxis x = job.axes[order[recipe.x.axis]], y = is_flat ? JobAxis() : job.axes[order[recipe.y.axis]];
  const std::size_t width = recipe.x.items * recipe.x.sums * recipe.lanes,
                    height = recipe.y.items * recipe.y.sums;
  if (((width + recipe.x.patch) * (height + recipe.y.patch - 1) + recipe.x.patch * recipe.y.patch) *
          job.kind.element_bytes() >
      target.local_bytes)
    return {};

  const MethodPrices& price = method_prices(target);
  const double planes = real(product(job.results.sizes) / x.results / y.results);
  const double size =
      megafloats(job, planes * real(round_up(x.results, width) * round_up(y.results, height)));
  // A kernel of its own for these taps is worth compiling only for a large job.
  recipe.whole_kernel = target.shape == Shape::gpu && x.taps <= std::min<std::size_t>(recipe.x.patch, 48) &&
                        y.taps <= recipe.y.patch && size > 1;
  if (recipe.whole_kernel) recipe.x.patch = x.taps, recipe.y.patch = y.taps;
  const double terms = real(std::min(x.taps, x.length + width) * y.taps) * (job.kind.complex ? 2 : 1);
  // A GPU's items are slow one by one, however few results there are.
  const double least_size = target.shape == Shape::gpu ? 0.1 : 0;
  return {recipe, price.launch +
                      std::max(size, least_size) *
                          (price.direct + terms * (recipe.whole_kernel ? price.unrolled_term : price.term))};
}

}  // namespace

Cut OverlapSaveRecipe::cut(const JobAxis& axis, std::size_t period, bool is_first) const {
  if (!axis.convolved) return {axis.results};
  if (period >= whole_period(axis)) return {1, period - axis.skipped, axis.skipped};
  // Blocks of results that start on whole sectors of memory are stored faster.
  const std::size_t aligned = round_up(axis.taps - 1, 8);
  const std::size_t margin = is_first && 2 * aligned <= period ? aligned : axis.taps - 1;
  const std::size_t blocks = divide_up(axis.results, period - margin);
  return {is_first && two_blocks ? divide_up(blocks, 2) : blocks, period - margin, margin};
}

std::vector<Cut> OverlapSaveRecipe::cuts(const Job& job) const {
  std::vector<Cut> all;
  bool is_first = true;
  for (const std::size_t axis : job.numbering()) {
    all.push_back(cut(job.axes[axis], periods[all.size()], is_first));
    is_first &= !job.axes[axis].convolved;
  }
  return all;
}

Recipe choose_recipe(const Job& job, const Target& target) {
  Recipe recipe{
      .kind = job.kind, .contiguous = job.axes.front().convolved, .method = WrappingRecipe{job.axes}};
  if (job.kind.wrap_sign != 0) return recipe;
  const PricedSum sum = price_direct_sum(job, target);
  recipe.method = sum.recipe;
  if (sum.time <= 2 * method_prices(target).launch) return recipe;
  const BlockSearch search(job, target);
  if (search.best().time < sum.time) recipe.method = search.best().recipe;
  if (std::min(search.best().time, sum.time) == never)
    throw std::invalid_argument("the convolution is too large once it is padded");
  return recipe;
}

}  // namespace lehmer::fft
