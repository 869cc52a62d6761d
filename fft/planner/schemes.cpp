#include "planner/schemes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "planner/cost.hpp"

namespace lehmer::fft {
namespace {

using Radices = std::vector<std::size_t>;

constexpr std::size_t largest_radix = 16;  // Also the most values that a task holds.

bool is_radix(std::size_t number) {
  return number <= largest_radix || number == 17 || number == 19 || number == largest_prime_radix;
}

// Appends the ways to extend `radices` by `count` more whose product is `rest`. The order of the inner
// stages matters little, so only one is tried.
// NOLINTNEXTLINE(misc-no-recursion)
void factorise(std::size_t rest, std::size_t count, Radices& radices, std::vector<Radices>& found) {
  if (count == 1) {
    if (rest > 1 && is_radix(rest)) found.emplace_back(radices).push_back(rest);
    return;
  }
  const std::size_t limit = radices.size() >= 2 ? radices.back() : largest_prime_radix;
  for (std::size_t radix = 2; radix <= limit; ++radix) {
    if (rest % radix != 0 || !is_radix(radix)) continue;
    radices.push_back(radix);
    factorise(rest / radix, count - 1, radices, found);
    radices.pop_back();
  }
}

// Those with the fewest stages that the middle hook allows. One more may pay on a CPU, which has few
// registers, for a job too small to fill a GPU, to leave registers for a factor, and to spread a very
// short sequence over several items.
std::vector<Radices> radix_choices(const Duty& duty, const Target& target, Search search) {
  constexpr std::size_t points_to_fill_a_unit = 4096;
  const bool one_more = target.shape == Shape::cpu || duty.multiplies() ||
                        (!duty.centred && is_radix(duty.length)) ||
                        duty.length * duty.sequences < points_to_fill_a_unit * target.compute_units;
  if (duty.length == 1) return {{1}};
  std::vector<Radices> found;
  Radices radices;
  for (std::size_t count = 1; count <= 8; ++count) {
    const bool enough = !found.empty();
    factorise(duty.length, count, radices, found);
    std::erase_if(found, [&](const Radices& choice) {
      if (duty.route == Route::backward_and_forth) return 2 * choice.front() > largest_radix;
      return duty.route == Route::forward_and_back && duty.paired && 2 * choice.back() > largest_radix;
    });
    if (duty.in_bands && duty.route == Route::backward_and_forth)
      std::erase_if(found, [&](const Radices& choice) { return choice.back() != target.lanes; });
    if (enough || (!one_more && !found.empty())) break;
  }
  // A prime has one stage. Two that only copy let neighbouring items meet neighbouring points in memory.
  const bool is_plain = duty.route == Route::forward && !duty.centred && !duty.paired;
  if (target.shape == Shape::gpu && is_plain && found == std::vector<Radices>{{duty.length}})
    found.push_back({1, duty.length, 1});
  const std::size_t sample = duty.multiplies() ? 12 : 3;
  if (search == Search::quick && found.size() > sample) {
    std::ranges::stable_sort(found, std::greater(),
                             [](const Radices& choice) { return std::ranges::min(choice); });
    found.resize(sample);
  }
  return found;
}

// One item for each task of some stage, or as many items as a group may have.
std::set<std::size_t> group_sizes(const Pass& pass, const Target& target) {
  const std::size_t largest = target.group_size / target.warp * target.warp;
  std::set<std::size_t> sizes;
  for (const Stage& stage : pass.stages) {
    const std::size_t rounds = divide_up(stage.tasks, largest);
    const std::size_t size = round_up(divide_up(stage.tasks, rounds), target.warp);
    sizes.insert(size);
    if (size > 256) sizes.insert(round_up(size / 2, target.warp));  // May let two groups share a unit.
  }
  return sizes;
}

}  // namespace

std::vector<PricedScheme> ranked_schemes(const Duty& duty, const Target& target, Search search) {
  const bool fits = is_radix(duty.length) || duty.length * target.value_bytes() <= target.local_bytes;
  if (!fits) return {};
  const std::size_t fewest_sequences = duty.route == Route::backward_and_forth ? 2 : 1;
  const std::size_t most_sequences = target.shape == Shape::gpu ? 256 : 8;

  std::vector<PricedScheme> ranked;
  for (const Radices& radices : radix_choices(duty, target, search)) {
    for (std::size_t sequences = fewest_sequences; sequences <= most_sequences; sequences *= 2) {
      if (sequences > 2 && (sequences * target.lanes >= 2 * duty.sequences)) break;
      Scheme scheme{radices, sequences, target.group_size};
      const auto sketch = outline(duty, scheme, target);
      if (!sketch && sequences > 1) break;
      if (!sketch ||
          (sketch->middle() != nullptr && sketch->middle()->radix * sketch->middle()->width > largest_radix))
        continue;
      for (const std::size_t group_size : group_sizes(*sketch, target)) {
        scheme.group_size = group_size;
        const double time = estimated_time(outline(duty, scheme, target).value(), target);
        if (std::isfinite(time)) ranked.push_back({scheme, time});
      }
    }
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const PricedScheme& a, const PricedScheme& b) { return a.time < b.time; });
  return ranked;
}

}  // namespace lehmer::fft
