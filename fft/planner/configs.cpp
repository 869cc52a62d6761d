#include "planner/configs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>

namespace lehmer::fft {
namespace {

using Radices = std::vector<std::size_t>;

constexpr std::size_t largest_radix = 16;  // Also the most values that a task holds.

bool is_radix(std::size_t number) {
  constexpr std::array large_primes{17UZ, 19UZ, 23UZ, 29UZ, 31UZ, 37UZ, 41UZ, 43UZ, largest_prime_radix};
  return number <= largest_radix || std::ranges::contains(large_primes, number);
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
std::vector<Radices> radix_choices(const PassSpec& spec, const Target& target, Search search) {
  constexpr std::size_t points_to_fill_a_unit = 4096;
  const bool one_more = target.shape == Shape::cpu || spec.multiplies() ||
                        (!spec.iterates() && is_radix(spec.length)) ||
                        spec.length * spec.sequences < points_to_fill_a_unit * target.compute_units;
  if (spec.length == 1) return {{1}};
  std::vector<Radices> found;
  Radices radices;
  for (std::size_t count = 1; count <= 8; ++count) {
    const bool enough = !found.empty();
    factorise(spec.length, count, radices, found);
    std::erase_if(found, [&](const Radices& choice) {
      const auto twiddled = choice | std::views::drop(spec.sequences_per_twist == 0 ? 1 : 0);
      if (!twiddled.empty() && std::ranges::min(twiddled) < target.numbers->least_radix()) return true;
      if (spec.route == Route::backward_and_forth)
        return spec.hook.fewest_sequences * choice.front() > largest_radix;
      return spec.route == Route::forward_and_back && spec.paired && 2 * choice.back() > largest_radix;
    });
    if (spec.in_simd_blocks && spec.route == Route::backward_and_forth)
      std::erase_if(found, [&](const Radices& choice) { return choice.back() != target.lanes; });
    if (enough || (!one_more && !found.empty())) break;
  }
  // A prime has one stage. Two that only copy let neighbouring items meet neighbouring points in memory.
  const bool is_plain = spec.route == Route::forward && !spec.iterates() && !spec.paired;
  if (target.shape == Shape::gpu && is_plain && found == std::vector<Radices>{{spec.length}})
    found.push_back({1, spec.length, 1});
  const std::size_t sample = spec.multiplies() ? 12 : 3;
  if (search == Search::quick && found.size() > sample) {
    std::ranges::stable_sort(found, std::greater(),
                             [](const Radices& choice) { return std::ranges::min(choice); });
    found.resize(sample);
  }
  return found;
}

std::vector<Radices> plane_radix_choices(const PassSpec& plane, const Target& target, Search search) {
  const auto along = [&](std::size_t length) {
    PassSpec lines = plane;
    lines.length = length;
    lines.sequences *= plane.length / length;
    return radix_choices(lines, target, search);
  };
  std::vector<Radices> found;
  for (const auto& [columns, rows] :
       std::views::cartesian_product(along(plane.height), along(plane.length / plane.height))) {
    Radices& radices = found.emplace_back(columns);
    radices.insert(radices.end(), rows.begin(), rows.end() - 1);
    std::erase(radices, 1);  // Only the last stage has a reason to copy.
    radices.push_back(rows.back());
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

std::vector<PricedConfig> ranked_configs(const PassSpec& spec, const Target& target, PassTime time_of,
                                         Search search) {
  const bool fits = is_radix(spec.length) || spec.length <= most_tile_points(spec.purpose, target);
  if (!fits) return {};
  const std::size_t most_sequences = target.shape == Shape::gpu ? 256 : 8;

  std::vector<PricedConfig> ranked;
  for (const Radices& radices :
       (spec.height > 1 ? plane_radix_choices : radix_choices)(spec, target, search)) {
    for (std::size_t sequences = spec.hook.fewest_sequences; sequences <= most_sequences; sequences *= 2) {
      if (sequences > 2 && (sequences * target.lanes >= 2 * spec.sequences)) break;
      PassConfig config{radices, sequences, target.group_size};
      const auto sketch = outline(spec, config, target);
      if (!sketch && sequences > 1) break;
      if (!sketch ||
          (sketch->middle() != nullptr && sketch->middle()->radix * sketch->middle()->width > largest_radix))
        continue;
      for (const std::size_t group_size : group_sizes(*sketch, target)) {
        config.group_size = group_size;
        const std::optional<Pass> pass = outline(spec, config, target);
        if (!pass) continue;
        const double time = time_of(*pass, target);
        if (std::isfinite(time)) ranked.push_back({config, time});
      }
    }
  }
  std::ranges::stable_sort(ranked, {}, &PricedConfig::time);
  return ranked;
}

}  // namespace lehmer::fft
