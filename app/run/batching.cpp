#include "run/batching.hpp"

#include <algorithm>
#include <map>

#include <lehmer/bignum/batch.hpp>

namespace lehmer::app {
namespace {

JobGroup group_for(const Job& job, const Backend& backend, std::optional<std::size_t> batch_size) {
  // A certification is due at once, so it does not share the device.
  if (!backend.device || !job.may_be_batched() || job.task.kind == Kind::cert) return {};
  const std::size_t length = bignum::Batch::length_for(job.task.exponent);
  return {.length = length,
          .at_once = batch_size.value_or(bignum::Batch::useful_size(length, *backend.device))};
}

}  // namespace

std::vector<JobGroup> group_jobs(const std::vector<Job>& jobs, const Backend& backend,
                                 std::optional<std::size_t> batch_size, std::size_t workers) {
  std::vector<JobGroup> groups;
  std::map<std::size_t, std::size_t> group_of_length;
  for (const Job& job : jobs) {
    JobGroup fresh = group_for(job, backend, batch_size);
    const std::size_t index = fresh.at_once == 1
                                  ? groups.size()
                                  : group_of_length.emplace(fresh.length, groups.size()).first->second;
    if (index == groups.size()) groups.push_back(std::move(fresh));
    groups[index].jobs.push_back(&job);
  }
  for (JobGroup& group : groups)
    group.at_once = std::min(group.at_once, (group.jobs.size() - 1) / workers + 1);
  return groups;
}

}  // namespace lehmer::app
