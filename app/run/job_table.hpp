#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "run/job_runner.hpp"

namespace lehmer::app {

/// What the workers of this process know about each job. Its clock ticks whenever a job ends.
class JobTable {
 public:
  using Time = std::uint64_t;

  /// Whether `worker` should try a job from a list that was read at `listed`. If so, it must call end().
  bool begin(const std::string& job, std::size_t worker, Time listed);
  /// No outcome means that it failed.
  void end(const std::string& job, std::size_t worker, std::optional<Outcome> outcome);

  /// For a worker that is free again although its job has not ended.
  void note_change();
  Time now();
  /// Waits for a change after `since`, such as the end of a job. Returns false if there is none and no job
  /// runs.
  bool wait_for_change(Time since);
  bool any_failed();

 private:
  struct Entry {
    bool active = false;
    Time done_at = 0;
    std::set<std::size_t> failed_on;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  Time now_ = 0;
  std::size_t active_ = 0;
  bool any_wrong_ = false;
};

}  // namespace lehmer::app
