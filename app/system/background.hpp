// Slow host work, kept off the thread that drives the device.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

#include "system/signals.hpp"

namespace lehmer::app {

/// Calls `work` with each index below `count` on a thread of its own. Once all have ended, throws what the
/// first of them threw.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& work);

/// Runs chores in order on one thread. After one throws, the rest are dropped until its error is collected.
class Background {
 public:
  Background();
  ~Background();

  /// Waits only if several chores are queued already, which bounds their memory.
  void post(std::function<void()> chore);
  // These two rethrow a chore's error.
  bool is_idle();
  void wait();

 private:
  void serve();
  void rethrow();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> chores_;  ///< The first stays here while it runs.
  std::exception_ptr error_;
  bool closing_ = false;
  std::thread thread_;
};

/// Starts work that cannot be interrupted, and that nobody has to wait for. It must own what it uses.
template <typename Work>
auto detach(Work work) {
  std::packaged_task<decltype(work())()> task(std::move(work));
  auto future = task.get_future();
  std::thread(std::move(task)).detach();
  return future;
}

/// Waits for detached work, but throws Interrupted if a stop is requested.
template <typename Value>
Value await(std::future<Value> future) {
  while (future.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
    throw_if_stop_requested();
  return future.get();
}

}  // namespace lehmer::app
