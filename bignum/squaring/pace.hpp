#pragma once

#include <algorithm>
#include <chrono>

namespace lehmer::bignum {

/// How many steps one launch may take and stay short enough for a GPU that drives a display.
class Pace {
 public:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] std::size_t steps() const { return steps_; }

  void observe(std::size_t steps, Clock::duration time) {
    constexpr Clock::duration aim = std::chrono::milliseconds(15);
    const std::size_t fitting = steps * aim / std::max(time, Clock::duration(1));
    // A short flight is mostly overhead, so it is no reason to slow down.
    steps_ = time > aim ? std::max<std::size_t>(fitting, 1) : std::max(steps_, std::min(fitting, 2 * steps));
  }

 private:
  std::size_t steps_ = 4;
};

}  // namespace lehmer::bignum
