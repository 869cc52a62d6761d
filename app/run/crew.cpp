#include "run/crew.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include "output/log.hpp"

namespace lehmer::app {
namespace {

constexpr unsigned most_device_failures_in_a_row = 3;
constexpr double wait_poll_seconds = 1;
constexpr double crew_poll_seconds = 0.05;

// What the workers of this process know about each job. Its clock ticks whenever a job ends.
class Board {
 public:
  using Time = std::uint64_t;

  /// Whether `worker` should try a job from a list that was read at `listed`. If so, it must call end().
  bool begin(const std::string& job, std::size_t worker, Time listed) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[job];
    if (entry.active || entry.done_at > listed || entry.failed_on.contains(worker)) return false;
    ++active_;
    return entry.active = true;
  }

  /// No outcome means that it failed.
  void end(const std::string& job, std::size_t worker, std::optional<Outcome> outcome) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[job];
    entry.active = false;
    --active_;
    if (outcome == Outcome::held) return;
    ++now_;
    if (!outcome) {
      entry.failed_on.insert(worker);
      return;
    }
    entry.done_at = now_;
    entry.failed_on.clear();
    any_wrong_ |= outcome == Outcome::wrong;
  }

  Time now() {
    const std::lock_guard lock(mutex_);
    return now_;
  }

  /// Waits until a job has ended after `since`. Returns false if none has and none is running.
  bool wait_for_change(Time since) {
    for (;; pause_for(crew_poll_seconds)) {
      const std::lock_guard lock(mutex_);
      if (now_ != since || active_ == 0) return now_ != since;
    }
  }

  bool any_failed() {
    const std::lock_guard lock(mutex_);
    return any_wrong_ || std::any_of(entries_.begin(), entries_.end(),
                                     [](const auto& entry) { return !entry.second.failed_on.empty(); });
  }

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

class Member {
 public:
  Member(std::size_t index, const Backend& backend, const Workplace& workplace, Board& board)
      : index_(index), backend_(backend), workplace_(workplace), board_(board) {}

  void work(bool wait_for_more) {
    try {
      while (!is_retired()) {
        const Board::Time listed = board_.now();
        go_through_jobs(listed);
        // A failing device ends the wait, so that a supervisor can start afresh.
        const bool waits = wait_for_more && device_failures_ == 0;
        if (!waits && !board_.wait_for_change(listed)) return;
        if (waits && board_.now() == listed) pause_for(wait_poll_seconds);
      }
      log::error("{} failed {} tests in a row, and gets no more", backend_.name, device_failures_);
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      log::error("{}", error.what());
      has_failed_ = true;
    }
  }

  [[nodiscard]] bool has_failed() const { return has_failed_; }
  /// The tests that others held when this worker last looked.
  [[nodiscard]] const std::vector<std::string>& held() const { return held_; }

 private:
  [[nodiscard]] bool is_retired() const { return device_failures_ == most_device_failures_in_a_row; }

  void go_through_jobs(Board::Time listed) {
    held_.clear();
    const bool is_live = workplace_.source.is_live();
    const Jobs jobs = workplace_.source.jobs();
    for (const Job& job : *jobs) {
      throw_if_stop_requested();
      const std::string id = job.id();
      if (!board_.begin(id, index_, is_live ? listed : 0)) continue;
      const std::optional<Outcome> outcome = try_job(job);
      board_.end(id, index_, outcome);
      if (outcome == Outcome::held) {
        held_.push_back(job.task.name());
      } else if (is_live || is_retired()) {
        return;
      }
    }
  }

  std::optional<Outcome> try_job(const Job& job) {
    try {
      const Outcome outcome = perform(job, backend_, workplace_);
      if (outcome != Outcome::held) device_failures_ = 0;
      return outcome;
    } catch (const std::exception& error) {
      log::error("{}: {}", job.task.name(), error.what());
      if (dynamic_cast<const PersistentFault*>(&error) != nullptr) ++device_failures_;
      return std::nullopt;
    }
  }

  std::size_t index_;
  const Backend& backend_;
  const Workplace& workplace_;
  Board& board_;
  unsigned device_failures_ = 0;
  bool has_failed_ = false;
  std::vector<std::string> held_;
};

}  // namespace

ExitStatus run_crew(const std::vector<Backend>& backends, const Workplace& workplace, bool wait_for_more) {
  Board board;
  std::vector<Member> members;
  members.reserve(backends.size());
  for (const Backend& backend : backends) members.emplace_back(members.size(), backend, workplace, board);
  {
    std::vector<std::jthread> threads;
    threads.reserve(members.size());
    for (Member& member : members)
      threads.emplace_back([&member, wait_for_more] { member.work(wait_for_more); });
  }
  throw_if_stop_requested();

  std::set<std::string> held;
  bool failed = board.any_failed();
  for (const Member& member : members) {
    held.insert(member.held().begin(), member.held().end());
    failed |= member.has_failed();
  }
  for (const std::string& name : held) log::info("{}: another process is running it", name);
  return failed ? ExitStatus::failure : held.empty() ? ExitStatus::success : ExitStatus::held;
}

}  // namespace lehmer::app
