#include "run/job_table.hpp"

#include <algorithm>

#include "platform/signals.hpp"

namespace lehmer::app {

bool JobTable::begin(const std::string& job, std::size_t worker, Time listed) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[job];
  if (entry.active || entry.done_at > listed || entry.failed_on.contains(worker)) return false;
  ++active_;
  return entry.active = true;
}

void JobTable::end(const std::string& job, std::size_t worker, std::optional<Outcome> outcome) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[job];
  entry.active = false;
  --active_;
  if (outcome == Outcome::held) return;
  ++now_;
  if (outcome == Outcome::put_off) return;
  if (!outcome) {
    entry.failed_on.insert(worker);
    return;
  }
  entry.done_at = now_;
  entry.failed_on.clear();
  any_wrong_ |= outcome == Outcome::wrong;
}

void JobTable::note_change() {
  const std::lock_guard lock(mutex_);
  ++now_;
}

JobTable::Time JobTable::now() {
  const std::lock_guard lock(mutex_);
  return now_;
}

bool JobTable::wait_for_change(Time since) {
  constexpr double poll_seconds = 0.05;
  for (;; pause_for(poll_seconds)) {
    const std::lock_guard lock(mutex_);
    if (now_ != since || active_ == 0) return now_ != since;
  }
}

bool JobTable::any_failed() {
  const std::lock_guard lock(mutex_);
  return any_wrong_ ||
         std::ranges::any_of(entries_, [](const auto& entry) { return !entry.second.failed_on.empty(); });
}

}  // namespace lehmer::app
