#include "planner/planner.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <tuple>

#include "planner/schemes.hpp"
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

  Splitter(const Problem& problem, const Target& target)
      : problem_(problem),
        target_(target),
        longest_(std::max(target.local_bytes / target.value_bytes(), largest_prime_radix)) {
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
      const Duty duty = duty_of(problem_, before, before, length);
      // A squaring runs for hours, but a plan may be used once.
      const auto schemes = ranked_schemes(
          duty, target_, problem_.purpose == Purpose::squaring ? Search::thorough : Search::quick);
      const bool runs_both_ways = problem_.purpose != Purpose::transform && duty.route == Route::forward;
      if (!schemes.empty()) known->second = schemes.front().time * (runs_both_ways ? 2 : 1);
    }
    return known->second;
  }

  const Problem& problem_;
  const Target& target_;
  std::size_t longest_;
  std::vector<std::size_t> divisors_;  // Those that a pass could have as its length.
  std::map<std::tuple<bool, bool, std::size_t>, double> prices_;
  std::map<std::pair<std::size_t, std::size_t>, Split> splits_;
};

std::vector<Duty> duties(const Problem& problem, const std::vector<std::size_t>& lengths) {
  std::vector<Duty> result;
  std::size_t before = 1;
  for (const std::size_t length : lengths) {
    result.push_back(duty_of(problem, lengths.front(), before, length));
    before *= length;
  }
  return result;
}

std::vector<Duty> duties(const Design& design) {
  std::vector<std::size_t> lengths;
  for (const Scheme& scheme : design.schemes) lengths.push_back(scheme.length());
  return duties(design.problem, lengths);
}

std::optional<Design> design_of(const Problem& problem, const Splitter::Split& split, const Target& target) {
  if (split.time == impossible) return std::nullopt;
  Design design{.problem = problem, .time = split.time};
  for (const Duty& duty : duties(problem, split.lengths)) {
    const auto schemes = ranked_schemes(duty, target);
    if (schemes.empty()) return std::nullopt;
    design.schemes.push_back(schemes.front().scheme);
  }
  return design;
}

std::optional<Design> fastest_design(const Problem& problem, const Target& target) {
  constexpr std::size_t points_beyond_cache = std::size_t{1} << 22;
  const bool may_gain_from_more =
      problem.purpose == Purpose::transform && problem.points > points_beyond_cache;
  Splitter splitter(problem, target);
  Splitter::Split split;
  for (std::size_t passes = 1; passes <= most_passes; ++passes) {
    const bool had_one = split.time != impossible;
    Splitter::Split other = splitter.best(1, passes);
    if (other.time < split.time) split = std::move(other);
    // One more pass than needed only pays where tiles are too few, or very long.
    if (had_one || (split.time != impossible && passes > 1 && !may_gain_from_more)) break;
  }
  return design_of(problem, split, target);
}

Pass arrange_pass(const Duty& duty, const Scheme& scheme, const Target& target) {
  auto pass = outline(duty, scheme, target);
  if (!pass)
    throw std::invalid_argument("the device cannot run a pass of length " + std::to_string(duty.length));
  arrange_tile(*pass, target);
  return *pass;
}

}  // namespace

bool is_smooth(std::size_t length) { return has_no_prime_above(13, length); }

bool has_direct_transform(std::size_t length) { return has_no_prime_above(largest_prime_radix, length); }

Duty duty_of(const Problem& problem, std::size_t columns, std::size_t before, std::size_t length) {
  const std::size_t after = problem.points / before / length;
  const bool first = before == 1, last = after == 1;
  const std::size_t inner = (first ? after : after * problem.sides()) * problem.interleaved;
  const std::size_t outer = first ? 1 : problem.rows(columns) * (before / columns);
  Duty duty{.length = length,
            .sequences = inner * outer * problem.batch,
            .time_neighbours = inner,
            .frequency_neighbours = inner,
            .sequences_per_twist = first ? 0 : inner,
            .member_sequences = inner * outer * (problem.purpose == Purpose::transform ? problem.batch : 1),
            .paired = problem.paired && (first || last),
            .centred = problem.purpose == Purpose::squaring,
            .in_bands = problem.band > 1};
  if (last && problem.purpose == Purpose::transform) {
    duty.frequency_neighbours = before * inner;
  } else if (last) {
    duty.route = Route::forward_and_back;
  } else if (first && problem.purpose == Purpose::squaring) {
    duty.route = Route::backward_and_forth;
  }
  return duty;
}

std::optional<Design> choose_design(const Problem& problem, const Target& target) {
  if (auto design = fastest_design(problem, target); design || problem.band == 1) return design;
  Problem without_bands = problem;  // Bands allow only two passes.
  without_bands.band = 1;
  return fastest_design(without_bands, target);
}

std::vector<Design> other_splits(const Design& design, std::size_t most, const Target& target) {
  std::vector<Design> designs;
  for (const Splitter::Split& split :
       Splitter(design.problem, target).by_first_length(design.schemes.size())) {
    if (designs.size() == most) break;
    if (split.lengths.front() == design.schemes.front().length()) continue;
    if (auto other = design_of(design.problem, split, target)) designs.push_back(*other);
  }
  return designs;
}

std::vector<Design> other_schemes(const Design& design, std::size_t pass, std::size_t most,
                                  const Target& target) {
  std::vector<Design> designs;
  for (const PricedScheme& priced : ranked_schemes(duties(design)[pass], target)) {
    if (designs.size() == most) break;
    if (priced.scheme != design.schemes[pass]) designs.emplace_back(design).schemes[pass] = priced.scheme;
  }
  return designs;
}

bool is_on_offer(const Design& design, const Target& target) {
  const auto offers = [&](const Duty& duty, const Scheme& scheme) {
    return std::ranges::count(ranked_schemes(duty, target), scheme, &PricedScheme::scheme) != 0;
  };
  return std::ranges::equal(duties(design), design.schemes, offers);
}

std::vector<Pass> arrange_passes(const Design& design, const Target& target) {
  std::vector<Pass> passes;
  for (const Duty& duty : duties(design)) {
    passes.push_back(arrange_pass(duty, design.schemes[passes.size()], target));
  }
  return passes;
}

Pass reversed(const Pass& forward, const Target& target) {
  Duty duty = forward.duty;
  duty.route = Route::backward;
  return arrange_pass(duty, forward.scheme, target);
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
