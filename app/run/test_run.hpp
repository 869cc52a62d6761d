// The loop that every kind of test shares: iterate, capture, check, and recover.
#pragma once

#include <cstdint>
#include <memory>

#include "run/job.hpp"
#include "run/keeper.hpp"
#include "run/progress.hpp"

namespace lehmer::app {

/// Where a run got to: the end of the test, or the iteration at which it was asked to stop.
struct Ending {
  bool is_complete = false;
  bool is_unsaved = false;  ///< It stopped early, and the save failed.
  std::uint64_t iteration = 0;
  mpz_class residue;
  Verdict verdict;  ///< Only res64, unless it is complete.
  std::uint32_t shift = 0;
  std::size_t fft_length = 0;
  double roundoff = 0;
  double seconds_per_iteration = 0;
  FaultCounts faults;
};

/// The state at iteration 0.
State initial_state(const Task& task, std::uint32_t shift);

class TestRun {
 public:
  TestRun(const Job& job, const Backend& backend, State first, const CheckpointFolder& checkpoints,
          ProofPoints& points);

  /// Throws Interrupted or PersistentFault, after saving the newest good state.
  Ending run();

  [[nodiscard]] Engine& engine() { return engine_; }

 private:
  Ending attempt();
  void load();
  void advance_to(std::uint64_t goal);
  void capture_if_due();
  void capture(Keeper::Use use);
  void publish();
  Ending stop_early();
  Ending conclude();
  [[nodiscard]] Ending ending_with(const mpz_class& residue) const;

  const Job& job_;
  std::string key_;
  ProofPoints& points_;
  std::unique_ptr<Method> method_;
  Engine engine_;
  Progress progress_;
  std::uint32_t shift_;
  double earlier_seconds_;
  std::uint64_t iteration_;
  Keeper keeper_;
  Stopwatch since_start_, since_load_, since_capture_, since_save_, since_note_;
};

}  // namespace lehmer::app
