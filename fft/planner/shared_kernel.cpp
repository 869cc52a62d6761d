#include "planner/shared_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "planner/cost.hpp"
#include "planner/schemes.hpp"

namespace lehmer::fft {
namespace {

// The time of a pass in a kernel with the given demand.
using Price = std::function<double(const Pass&, const Demand&)>;

std::optional<Pass> best_pass(const Duty& duty, const std::vector<PricedScheme>& schemes,
                              std::size_t group_size, const Target& target, const Price& price) {
  std::optional<Pass> best;
  double least = std::numeric_limits<double>::infinity();
  for (PricedScheme priced : schemes) {
    priced.scheme.group_size = group_size;
    const std::optional<Pass> pass = outline(duty, priced.scheme, target);
    const double time = pass ? price(*pass, Demand(*pass)) : least;
    if (time < least) std::tie(best, least) = std::pair(pass, time);
  }
  return best;
}

// How far to look.
struct Reach {
  Search rows;
  std::size_t most_schemes;  // For each pass.
  std::size_t most_ratio;    // Of the two passes' lengths.
};

// The best design for each length of the columns and each group size, fastest first.
std::vector<Design> rank_designs(const Problem& problem, const Target& target, const Reach& reach,
                                 const Price& price) {
  std::vector<Design> designs;
  for (std::size_t length = 2; length < problem.points; ++length) {
    const std::size_t row_length = problem.points / length;
    if (length * row_length != problem.points) continue;
    if (std::max(length, row_length) > reach.most_ratio * std::min(length, row_length)) continue;
    const Duty column_duty = duty_of(problem, 1, 1, length);
    const Duty row_duty = duty_of(problem, length, length, row_length);
    std::vector<PricedScheme> row_schemes = ranked_schemes(row_duty, target, reach.rows);
    if (row_schemes.empty()) continue;
    std::vector<PricedScheme> column_schemes = ranked_schemes(column_duty, target);
    std::set<std::size_t> group_sizes;
    for (std::vector<PricedScheme>* schemes : {&column_schemes, &row_schemes}) {
      schemes->resize(std::min(schemes->size(), reach.most_schemes));
      for (const PricedScheme& priced : *schemes) group_sizes.insert(priced.scheme.group_size);
    }
    for (const std::size_t size : group_sizes) {
      const std::optional<Pass> columns = best_pass(column_duty, column_schemes, size, target, price);
      const std::optional<Pass> rows = best_pass(row_duty, row_schemes, size, target, price);
      if (!columns || !rows) continue;
      const Demand kernel(*columns, *rows);
      const double time = price(*columns, kernel) + price(*rows, kernel);
      const bool leaves_room_for_padding = kernel.local_bytes <= target.local_bytes / 5 * 4;
      if (leaves_room_for_padding && std::isfinite(time))
        designs.push_back({problem, {columns->scheme, rows->scheme}, time});
    }
  }
  std::ranges::stable_sort(designs, {}, &Design::time);
  return designs;
}

}  // namespace

std::optional<Design> choose_resident_design(const Problem& problem, const Target& target) {
  const auto price = [&](const Pass& pass, const Demand&) {
    return estimated_time_in_one_group(pass, target);
  };
  const std::vector<Design> designs =
      rank_designs(problem, target, {Search::quick, SIZE_MAX, problem.points}, price);
  return designs.empty() ? std::nullopt : std::optional(designs.front());
}

bool is_faster_resident(const Design& design, std::size_t members, const Target& target) {
  if (target.shape == Shape::gpu) return true;  // There the design has too few tiles to share out.
  Problem problem = design.problem;
  problem.batch = members;
  const std::size_t length = design.schemes.front().length();
  const Duty columns = duty_of(problem, 1, 1, length);
  const Duty rows = duty_of(problem, length, length, problem.points / length);
  const double launched = estimated_time(outline(columns, design.schemes.front(), target).value(), target) +
                          estimated_time(outline(rows, design.schemes.back(), target).value(), target);
  return static_cast<double>(divide_up(members, target.compute_units)) * design.time <= launched;
}

std::vector<Design> rank_lockstep_designs(const Problem& problem, const Target& target) {
  // Beyond this the two passes want different groups, and launches are rare enough.
  constexpr std::size_t most_points_per_unit = 43 * 1024;
  if (!target.groups_may_wait || problem.points > most_points_per_unit * target.compute_units) return {};
  const auto price = [&](const Pass& pass, const Demand& kernel) {
    return estimated_time_in_lockstep(pass, kernel, target);
  };
  std::vector<Design> designs =
      rank_designs(problem, target, {.rows = Search::thorough, .most_schemes = 16, .most_ratio = 8}, price);
  for (Design& design : designs) design.in_lockstep = true;
  return designs;
}

std::optional<Design> choose_squaring_design(const Problem& problem, const Target& target) {
  const std::vector<Design> in_lockstep = rank_lockstep_designs(problem, target);
  return in_lockstep.empty() ? choose_design(problem, target) : in_lockstep.front();
}

}  // namespace lehmer::fft
