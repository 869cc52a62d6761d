// A task, and how the user wants it run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "primality/task.hpp"

namespace lehmer::app {

struct TestOptions {
  bool on_gmp = false;
  bool again = false;
  double checkpoint_seconds = 600;
  std::size_t fft_length = 0;
  std::optional<std::uint64_t> stop_at;
  std::optional<std::uint64_t> shift;
  std::optional<unsigned> proof_power;
};

struct Job {
  Task task;
  TestOptions options;
  std::string expect;  ///< The res64 that the user expects, or empty.
  std::string aid;     ///< PrimeNet's assignment ID, or empty.

  [[nodiscard]] bool needs_device() const;
  [[nodiscard]] bool may_be_batched() const { return needs_device() && options.fft_length == 0; }
  /// Jobs with one ID need to be done only once.
  [[nodiscard]] std::string id() const;
};

/// Throws std::invalid_argument if the options do not suit the task.
Job make_job(Task task, const TestOptions& options);

}  // namespace lehmer::app
