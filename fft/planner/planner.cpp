#include "engine/planner.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <stdexcept>
#include <tuple>

#include "planner/configs.hpp"
#include "planner/tile_layout.hpp"

namespace lehmer::fft {
namespace {

constexpr std::size_t most_passes = 8;
constexpr double impossible = std::numeric_limits<double>::infinity();

bool has_no_prime_above(std::size_t limit, std::size_t length) {
  for (std::size_t factor = 2; factor <= limit; ++factor) {
    while (length != 0 && length % factor == 0) length /= factor;
  }
  return length == 1;
}

// Finds the lengths of the passes. A pass's price hardly depends on its neighbours' lengths, so each
// length is priced once as a first, a middle and a last pass.
class Splitter {
 public:
  struct Split {
    double time = impossible;
    std::vector<std::size_t> lengths;
  };

  Splitter(const Problem& problem, const Target& target, PassTime time)
      : problem_(problem),
        target_(target),
        time_(time),
        longest_(std::max(most_tile_points(problem.purpose, target), largest_prime_radix)) {
    for (std::size_t length = 2; length < problem.points && length <= longest_; ++length) {
      if (problem.points % length == 0) divisors_.push_back(length);
    }
  }

  // The best way to finish in exactly `passes` passes, after lengths that multiply to `before`.
  Split best(std::size_t before, std::size_t passes) {  // NOLINT(misc-no-recursion)
    const std::size_t rest = problem_.points / before;
    if (passes == 1) return {rest <= longest_ ? price(before, rest) : impossible, {rest}};
    const auto [known, is_new] = splits_.try_emplace({before, passes});
    if (!is_new) return known->second;
    for (const std::size_t length : divisors_) {
      if (length >= rest || rest % length != 0) continue;
      Split split = best(before * length, passes - 1);
      if (split.time >= known->second.time) continue;
      split.time += price(before, length);
      split.lengths.insert(split.lengths.begin(), length);
      if (split.time < known->second.time) known->second = std::move(split);
    }
    return known->second;
  }

  // The best way in `passes` passes for each length of the first, fastest first.
  std::vector<Split> by_first_length(std::size_t passes) {
    std::vector<Split> splits;
    for (const std::size_t length : divisors_) {
      Split split = best(length, passes - 1);
      if (split.time != impossible) split.time += price(1, length);
      split.lengths.insert(split.lengths.begin(), length);
      if (split.time != impossible) splits.push_back(std::move(split));
    }
    std::ranges::stable_sort(splits, {}, &Split::time);
    return splits;
  }

 private:
  double price(std::size_t before, std::size_t length) {
    const bool first = before == 1, last = before * length == problem_.points;
    if (first && last && problem_.paired) return impossible;
    const auto [known, is_new] = prices_.try_emplace({first, last, length}, impossible);
    if (is_new) {
      const PassSpec spec = spec_of(problem_, before, before, length);
      // An iteration runs for hours, but a plan may be used once.
      const auto configs =
          ranked_configs(spec, target_, time_, spec.iterates() ? Search::thorough : Search::quick);
      const bool runs_both_ways = problem_.purpose != Purpose::transform && spec.route == Route::forward;
      if (!configs.empty()) known->second = configs.front().time * (runs_both_ways ? 2 : 1);
    }
    return known->second;
  }

  const Problem& problem_;
  const Target& target_;
  PassTime time_;
  std::size_t longest_;
  std::vector<std::size_t> divisors_;  // Those that a pass could have as its length.
  std::map<std::tuple<bool, bool, std::size_t>, double> prices_;
  std::map<std::pair<std::size_t, std::size_t>, Split> splits_;
};

std::vector<PassSpec> specs(const Problem& problem, const std::vector<std::size_t>& lengths) {
  std::vector<PassSpec> result;
  std::size_t before = 1;
  for (const std::size_t length : lengths) {
    result.push_back(spec_of(problem, lengths.front(), before, length));
    before *= length;
  }
  return result;
}

std::vector<PassSpec> specs(const PlanChoice& choice) {
  std::vector<std::size_t> lengths(choice.configs.size());
  std::ranges::transform(choice.configs, lengths.begin(), &PassConfig::length);
  return specs(choice.problem, lengths);
}

std::optional<PlanChoice> choice_of(const Problem& problem, const Splitter::Split& split,
                                    const Target& target, PassTime time) {
  if (split.time == impossible) return std::nullopt;
  PlanChoice choice{.problem = problem, .time = split.time};
  for (const PassSpec& spec : specs(problem, split.lengths)) {
    const auto configs = ranked_configs(spec, target, time);
    if (configs.empty()) return std::nullopt;
    choice.configs.push_back(configs.front().config);
  }
  return choice;
}

std::optional<PlanChoice> fastest_choice(const Problem& problem, const Target& target, PassTime time) {
  constexpr std::size_t points_beyond_cache = std::size_t{1} << 22;
  const bool may_gain_from_more =
      problem.purpose == Purpose::transform && problem.points > points_beyond_cache;
  Splitter splitter(problem, target, time);
  Splitter::Split split;
  for (std::size_t passes = 1; passes <= (problem.height > 1 ? 1 : most_passes); ++passes) {
    const bool had_one = split.time != impossible;
    Splitter::Split other = splitter.best(1, passes);
    if (other.time < split.time) split = std::move(other);
    // One more pass than needed only pays where tiles are too few, or very long.
    if (had_one || (split.time != impossible && passes > 1 && !may_gain_from_more)) break;
  }
  return choice_of(problem, split, target, time);
}

Pass checked_outline(const PassSpec& spec, const PassConfig& config, const Target& target) {
  if (auto pass = outline(spec, config, target)) return *pass;
  throw std::invalid_argument(std::format("the device cannot run a pass of length {}", spec.length));
}

}  // namespace

bool is_smooth(std::size_t length) { return has_no_prime_above(13, length); }

bool has_direct_transform(std::size_t length) { return has_no_prime_above(largest_prime_radix, length); }

PassSpec spec_of(const Problem& problem, std::size_t columns, std::size_t before, std::size_t length) {
  const std::size_t after = problem.points / before / length;
  const bool first = before == 1, last = after == 1;
  const std::size_t inner = (first ? after : after * problem.sides()) * problem.interleaved;
  const std::size_t outer = first ? 1 : problem.rows(columns) * (before / columns);
  PassSpec spec{
      .purpose = problem.purpose,
      .length = length,
      .height = problem.height,
      .sequences = inner * outer * problem.batch,
      .time_neighbours = inner,
      .frequency_neighbours = inner,
      .sequences_per_twist = first ? 0 : inner,
      .member_sequences = inner * outer * (problem.purpose == Purpose::transform ? problem.batch : 1),
      .paired = problem.paired && (first || last),
      .in_simd_blocks = problem.simd_block > 1};
  if (last && problem.purpose == Purpose::transform) {
    spec.frequency_neighbours = before * inner;
  } else if (last) {
    spec.route = Route::forward_and_back;
  } else if (first && problem.purpose == Purpose::iteration) {
    spec.route = Route::backward_and_forth;
    spec.hook = problem.hook;
  }
  return spec;
}

std::optional<PlanChoice> choose_passes(const Problem& problem, const Target& target, PassTime time) {
  if (auto choice = fastest_choice(problem, target, time); choice || problem.simd_block == 1) return choice;
  Problem without_simd_blocks = problem;  // They allow only two passes.
  without_simd_blocks.simd_block = 1;
  return fastest_choice(without_simd_blocks, target, time);
}

std::vector<PlanChoice> other_splits(const PlanChoice& choice, std::size_t most, const Target& target,
                                     PassTime time) {
  std::vector<PlanChoice> choices;
  for (const Splitter::Split& split :
       Splitter(choice.problem, target, time).by_first_length(choice.configs.size())) {
    if (choices.size() == most) break;
    if (split.lengths.front() == choice.configs.front().length()) continue;
    if (auto other = choice_of(choice.problem, split, target, time)) choices.push_back(*other);
  }
  return choices;
}

std::vector<PlanChoice> other_configs(const PlanChoice& choice, std::size_t pass, const Target& target,
                                      PassTime time) {
  std::vector<PlanChoice> choices;
  for (const PricedConfig& priced : ranked_configs(specs(choice)[pass], target, time)) {
    if (priced.config != choice.configs[pass]) choices.emplace_back(choice).configs[pass] = priced.config;
  }
  return choices;
}

bool is_on_offer(const PlanChoice& choice, const Target& target) {
  const auto offers = [&](const PassSpec& spec, const PassConfig& config) {
    return std::ranges::count(ranked_configs(spec, target, launched_time), config, &PricedConfig::config) !=
           0;
  };
  return std::ranges::equal(specs(choice), choice.configs, offers);
}

std::vector<Pass> outline_passes(const PlanChoice& choice, const Target& target) {
  std::vector<Pass> passes;
  for (const PassSpec& spec : specs(choice))
    passes.push_back(checked_outline(spec, choice.configs[passes.size()], target));
  return passes;
}

std::vector<Pass> arrange_passes(const PlanChoice& choice, const Target& target) {
  std::vector<Pass> passes = outline_passes(choice, target);
  for (Pass& pass : passes) arrange_tile(pass, target);
  return passes;
}

Pass reversed(const Pass& forward, const Target& target) {
  PassSpec spec = forward.spec;
  spec.route = Route::backward;
  Pass pass = checked_outline(spec, forward.config, target);
  arrange_tile(pass, target);
  return pass;
}

std::string to_string(const std::vector<Pass>& passes) {
  std::string text;
  for (const Pass& pass : passes) {
    if (&pass != &passes.front()) text += ", ";
    text += &pass == &passes.back() ? "rows " : &pass == &passes.front() ? "columns " : "middle ";
    text += to_string(pass);
  }
  return text;
}

}  // namespace lehmer::fft
