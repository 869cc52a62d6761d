#include "jobs/workshop.hpp"

#include <algorithm>

#include "jobs/arguments.hpp"
#include "jobs/relay.hpp"
#include "jobs/spectrum.hpp"

namespace lehmer::fft {

Workshop::Workshop(cl_command_queue queue, const Options& options, Precision precision)
    : runtime_(retain_queue(queue), options, precision), setup_(runtime_.target()) {}

const std::optional<Design>& Workshop::find_design(const Problem& problem) {
  if (const auto known = designs_.find(problem); known != designs_.end()) return known->second;
  return designs_[problem] = choose_design(problem, target());
}

const Design& Workshop::design(const Problem& problem) {
  const std::optional<Design>& found = find_design(problem);
  if (!found) throw std::invalid_argument("no plan of this length fits the device's limits");
  if (found->schemes.size() > 1) {  // Before any time goes into tables.
    runtime_.check_buffer_size(problem.points * problem.interleaved * problem.batch * target().point_bytes());
  }
  return *found;
}

const std::vector<LoadedPass>& Workshop::transform_passes(const Problem& problem) {
  if (const auto known = transforms_.find(problem); known != transforms_.end()) return known->second;
  Design chosen = design(problem);
  if (runs_as_relay(chosen, target())) {
    std::size_t &columns = chosen.schemes.front().group_size, &rows = chosen.schemes.back().group_size;
    columns = rows = std::max(columns, rows);
  }
  const std::vector<Pass> passes = arrange_passes(chosen, target());
  std::vector<LoadedPass> loaded;
  for (std::size_t index = 0; index + 1 < passes.size(); ++index) {
    loaded.emplace_back(runtime_, passes[index], twists_in_memory_order(problem, passes, index));
  }
  const std::size_t rows = problem.points / passes.back().duty.length;
  loaded.emplace_back(runtime_, passes.back(), Twists{{{rows, 1}}, rows, problem.points});
  return transforms_[problem] = std::move(loaded);
}

}  // namespace lehmer::fft
