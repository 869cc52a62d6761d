// Enqueues a plan's schedules on its callers' queues, and keeps apart the calls that share its memory.
#pragma once

#include "jobs/arguments.hpp"
#include "jobs/workshop.hpp"

namespace lehmer::fft {

/// One side of a call.
struct Operand {
  const Buffer& buffer;
  const Array& array;
};

class Dispatcher {
 public:
  /// `has_state` says that every call uses memory of the plan's, even if it brings its own scratch.
  Dispatcher(Workshop& workshop, bool has_state) : workshop_(&workshop), has_state_(has_state) {}

  /// Counts in the scratch of a schedule that may be run.
  void admit(const Schedule& schedule);
  /// Throws Error if the device has no room for these arrays and the scratch.
  void check_memory(const Array& input, const Array& output, bool in_place) const;
  [[nodiscard]] std::size_t scratch_bytes() const { return scratch_bytes_; }

  void compile(Schedule& schedule);
  void run(Schedule& schedule, Operand input, Operand output, bool in_place, const Launch& launch);

 private:
  /// Empty for the plan's own.
  [[nodiscard]] std::optional<cl::CommandQueue> other_queue(const Launch& launch) const;
  void await_turn(const cl::CommandQueue& queue, std::vector<cl::Event>& wait_for);

  Workshop* workshop_;
  bool has_state_;
  bool is_set_up_ = false;
  std::size_t scratch_bytes_ = 0;
  cl::Buffer scratch_;
  cl::CommandQueue last_queue_;
  cl::Event
      last_event_;  ///< Null after a call on the plan's own in-order queue, where events would cost time.
};

}  // namespace lehmer::fft
