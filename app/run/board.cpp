#include "run/board.hpp"

#include <algorithm>

namespace lehmer::app {

bool Board::begin(const std::string& job, std::size_t worker, Time listed) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[job];
  if (entry.active || entry.done_at > listed || entry.failed_on.contains(worker)) return false;
  ++active_;
  return entry.active = true;
}

void Board::end(const std::string& job, std::size_t worker, std::optional<Outcome> outcome) {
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

Board::Time Board::now() {
  const std::lock_guard lock(mutex_);
  return now_;
}

bool Board::wait_for_change(Time since) {
  constexpr double poll_seconds = 0.05;
  for (;; pause_for(poll_seconds)) {
    const std::lock_guard lock(mutex_);
    if (now_ != since || active_ == 0) return now_ != since;
  }
}

bool Board::any_failed() {
  const std::lock_guard lock(mutex_);
  return any_wrong_ || std::any_of(entries_.begin(), entries_.end(),
                                   [](const auto& entry) { return !entry.second.failed_on.empty(); });
}

}  // namespace lehmer::app
