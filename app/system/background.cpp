#include "system/background.hpp"

#include <utility>
#include <vector>

namespace lehmer::app {

void on_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> threads;
  for (std::size_t index = 0; index < count; ++index)
    threads.push_back(std::async(std::launch::async, std::cref(work), index));
  for (std::future<void>& thread : threads) thread.get();
}

Background::Background() : thread_([this] { serve(); }) {}

Background::~Background() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Background::post(std::function<void()> chore) {
  constexpr std::size_t most_queued = 4;
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return chores_.size() < most_queued; });
  if (error_) return;
  chores_.push_back(std::move(chore));
  changed_.notify_all();
}

bool Background::is_idle() {
  const std::lock_guard lock(mutex_);
  rethrow();
  return chores_.empty();
}

void Background::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return chores_.empty(); });
  rethrow();
}

void Background::rethrow() {
  if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
}

void Background::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !chores_.empty(); });
    if (chores_.empty()) return;
    std::function<void()> chore = std::move(chores_.front());
    lock.unlock();
    try {
      std::exchange(chore, nullptr)();
      lock.lock();
      chores_.pop_front();
    } catch (...) {
      lock.lock();
      error_ = std::current_exception();
      chores_.clear();
    }
    changed_.notify_all();
  }
}

}  // namespace lehmer::app
