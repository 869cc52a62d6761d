#include "run/worker_pool.hpp"

#include <atomic>
#include <deque>
#include <future>
#include <mutex>
#include <set>

#include "platform/host.hpp"
#include "platform/log.hpp"
#include "platform/threads.hpp"
#include "run/batching.hpp"
#include "run/job_table.hpp"

namespace lehmer::app {
namespace {

constexpr unsigned most_device_failures_in_a_row = 3;
constexpr double wait_poll_seconds = 1;
constexpr std::chrono::milliseconds short_gcd(200);

class Worker {
 public:
  Worker(std::size_t index, const Backend& backend, const RunContext& context, JobTable& table)
      : index_(index), backend_(backend), context_(context), table_(table) {}

  void work(bool wait_for_more) {
    try {
      while (!is_retired()) {
        const JobTable::Time listed = table_.now();
        go_through_jobs(listed);
        // A failing or missing device ends the wait, so that a supervisor can start afresh.
        const bool waits = wait_for_more && device_failures_ == 0 && !misses_gpu_;
        if (!waits && !table_.wait_for_change(listed)) return;
        if (waits && table_.now() == listed) pause_for(wait_poll_seconds);
      }
      log::error("{} failed {} tests in a row, and gets no more", backend_.name, device_failures_.load());
    } catch (const Interrupted&) {
      return;
    } catch (const std::exception& error) {
      log::error("{}", error.what());
      has_failed_ = true;
    }
  }

  void finish() const {
    if (taking_gcd_.valid()) taking_gcd_.wait();
  }

  [[nodiscard]] bool has_failed() const { return has_failed_; }
  /// The tests that others held when this worker last looked.
  [[nodiscard]] const std::vector<std::string>& held() const { return held_; }

 private:
  [[nodiscard]] bool is_retired() const { return device_failures_ == most_device_failures_in_a_row; }

  void go_through_jobs(JobTable::Time listed) {
    held_.clear();
    const JobTable::Time since = context_.source.is_live() ? listed : 0;
    const Jobs jobs = context_.source.jobs();
    const std::vector<JobGroup> groups = group_jobs(*jobs, backend_, context_.batch_size, context_.workers);
    context_.overview.expect(groups, backend_);
    for (const JobGroup& group : groups) {
      if (group.at_once > 1 && batches_work_) {
        const bool any_ran = run_together(group, since);
        if (any_ran && context_.source.is_outdated()) return;
        if (batches_work_) continue;
      }
      for (const Job* job : group.jobs) {
        const bool ran =
            job->spec.kind == Kind::pm1 ? take_factoring(*job, since) : take(*job, since, backend_, context_);
        if (ran && (context_.source.is_outdated() || is_retired())) return;
      }
    }
  }

  // Each job has a thread, and runs just as it would alone. Returns whether any ran.
  bool run_together(const JobGroup& group, JobTable::Time listed) {
    const Backend batch = backend_.batched(group.length, group.at_once);
    RunContext shared = context_;
    shared.workers *= group.at_once;
    shared.at_once = group.at_once;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> any_ran = false;
    on_threads(group.at_once, [&](std::size_t /*thread*/) {
      for (std::size_t index = next++; index < group.jobs.size() && batches_work_; index = next++) {
        if (!take(*group.jobs[index], listed, batch, shared)) continue;
        any_ran = true;
        if (shared.source.is_outdated()) return;
      }
    });
    return any_ran;
  }

  // P-1 ends with a GCD on the host. If that takes a while, it goes on beside the next job.
  bool take_factoring(const Job& job, JobTable::Time listed) {
    const auto has_left_device = std::make_shared<std::atomic<bool>>(false);
    RunContext own = context_;
    own.leave_device = [has_left_device] { *has_left_device = true; };
    auto run = std::async(std::launch::async, [=, this] { return take(job, listed, backend_, own); });
    for (bool had_left = false; run.wait_for(short_gcd) != std::future_status::ready;
         had_left = *has_left_device) {
      if (!had_left) continue;
      finish();
      taking_gcd_ = std::move(run);
      table_.note_change();
      return true;
    }
    return run.get();
  }

  // Returns whether the job ran, for better or worse.
  bool take(const Job& job, JobTable::Time listed, const Backend& backend, const RunContext& context) {
    throw_if_stop_requested();
    const std::string id = job.id();
    if (!table_.begin(id, index_, listed)) return false;
    const std::optional<Outcome> outcome = try_job(job, backend, context);
    context.overview.end(job, outcome != Outcome::held && outcome != Outcome::put_off);
    if (!outcome || outcome == Outcome::wrong) context.summary.add_failure(job);
    table_.end(id, index_, outcome);
    if (outcome != Outcome::held) return true;
    const std::lock_guard lock(mutex_);
    held_.push_back(job.spec.name());
    return false;
  }

  std::optional<Outcome> try_job(const Job& job, const Backend& backend, const RunContext& context) {
    try {
      const StayAwake awake;
      const Outcome outcome = run_job(job, backend, context);
      if (outcome != Outcome::held) device_failures_ = 0;
      return outcome;
    } catch (const std::exception& error) {
      const bool is_devices_fault = dynamic_cast<const PersistentFault*>(&error) != nullptr;
      if (is_devices_fault && &backend != &backend_) {
        log::warning("{}: {}; trying again outside a batch", job.spec.name(), error.what());
        batches_work_ = false;
        return Outcome::put_off;
      }
      log::error("{}: {}", job.spec.name(), error.what());
      if (is_devices_fault) ++device_failures_;
      if (dynamic_cast<const GpuMissing*>(&error) != nullptr) misses_gpu_ = true;
      return std::nullopt;
    }
  }

  std::size_t index_;
  const Backend& backend_;
  const RunContext& context_;
  JobTable& table_;
  std::atomic<unsigned> device_failures_ = 0;
  std::atomic<bool> batches_work_ = true;
  std::atomic<bool> misses_gpu_ = false;
  bool has_failed_ = false;
  std::mutex mutex_;
  std::vector<std::string> held_;
  std::future<bool> taking_gcd_;
};

}  // namespace

ExitStatus run_worker_pool(const std::vector<Backend>& backends, const RunContext& context,
                           bool wait_for_more) {
  JobTable table;
  std::deque<Worker> workers;
  for (const Backend& backend : backends) workers.emplace_back(workers.size(), backend, context, table);
  on_threads(workers.size(), [&](std::size_t index) {
    workers[index].work(wait_for_more);
    workers[index].finish();
  });
  context.overview.close();
  for (const std::string& line : context.summary.lines(context.overview.times()))
    log::write(log::Level::info, line);
  context.source.flush();
  throw_if_stop_requested();

  std::set<std::string> held;
  bool failed = table.any_failed();
  for (const Worker& worker : workers) {
    held.insert(worker.held().begin(), worker.held().end());
    failed |= worker.has_failed();
  }
  for (const std::string& name : held) log::info("{}: another process is running it", name);
  return failed ? ExitStatus::failure : held.empty() ? ExitStatus::success : ExitStatus::held;
}

}  // namespace lehmer::app
