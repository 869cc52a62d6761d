#include "planner/resident.hpp"

#include <algorithm>
#include <map>

#include "planner/cost.hpp"
#include "planner/schemes.hpp"

namespace lehmer::fft {
namespace {

struct Choice {
  double time = std::numeric_limits<double>::infinity();
  Pass pass;
};

// The best of the schemes if its group has this size, or its own if that is 0. By group size.
std::map<std::size_t, Choice> best_passes(const Duty& duty, const std::vector<PricedScheme>& schemes,
                                          std::size_t group_size, const Target& target) {
  std::map<std::size_t, Choice> best;
  for (PricedScheme priced : schemes) {
    if (group_size != 0) priced.scheme.group_size = group_size;
    const std::optional<Pass> pass = outline(duty, priced.scheme, target);
    Choice& choice = best[priced.scheme.group_size];
    const double time = pass ? estimated_time_in_one_group(*pass, target) : choice.time;
    if (time < choice.time) choice = {time, *pass};
  }
  return best;
}

// The passes take turns in the same arrays. An eighth is left for padding.
bool fit_together(const Pass& columns, const Pass& rows, const Target& target) {
  const std::size_t slots = std::max(columns.value_slots, rows.value_slots) + rows.twiddle_slots;
  return slots * target.value_bytes() <= target.local_bytes / 8 * 7;
}

}  // namespace

std::optional<Design> choose_resident_design(const Problem& problem, const Target& target) {
  std::optional<Design> best;
  for (std::size_t length = 2; length < problem.points; ++length) {
    if (problem.points % length != 0) continue;
    const Duty column_duty = duty_of(problem, 1, 1, length);
    const Duty row_duty = duty_of(problem, length, length, problem.points / length);
    const std::vector<PricedScheme> row_schemes = ranked_schemes(row_duty, target, Search::quick);
    if (row_schemes.empty()) continue;
    for (const auto& [size, columns] :
         best_passes(column_duty, ranked_schemes(column_duty, target), 0, target)) {
      const Choice rows = best_passes(row_duty, row_schemes, size, target).at(size);
      const double time = columns.time + rows.time;
      if (time < (best ? best->time : Choice().time) && fit_together(columns.pass, rows.pass, target)) {
        best = {problem, {columns.pass.scheme, rows.pass.scheme}, time};
      }
    }
  }
  return best;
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

}  // namespace lehmer::fft
