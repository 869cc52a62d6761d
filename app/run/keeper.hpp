// Looks after a running test's good state: converts it, saves it and audits it, all in the background.
#pragma once

#include <atomic>
#include <future>
#include <memory>
#include <vector>

#include "primality/method.hpp"
#include "proof/points.hpp"
#include "store/checkpoint_folder.hpp"
#include "store/progress_note.hpp"
#include "system/background.hpp"

namespace lehmer::app {

/// Chores run in order, and none runs after one has found a fault. So a state is saved only if every
/// check that was posted before it has passed, and only after the proof points before it.
class Keeper {
 public:
  enum class Use { roll_back_only, save, save_verified };

  Keeper(const Method& method, State first, const CheckpointFolder& checkpoints, ProofPoints& points);

  void check(std::function<void()> check) { background_.post(std::move(check)); }
  void keep(State state, std::vector<bignum::Snapshot> residues, Use use);
  void keep_point(std::uint64_t iteration, bignum::Snapshot residue);
  void publish(const ProgressNote& note);
  /// Saves the newest good state unless it is on disk already.
  void save();

  // These three throw what a chore has found.
  bool is_idle() { return background_.is_idle(); }
  /// Waits for the chores, and returns the newest good state.
  const State& settle();
  /// Waits for the host check that may be running.
  void finish_audit();

  /// The state to go on from after `fault`.
  const State& roll_back(const Fault& fault);

  /// Whether the last attempt to save failed.
  [[nodiscard]] bool owes_save() const { return owes_save_; }

 private:
  void write(const State& state, CheckpointFolder::Trust trust);
  void start_audit_if_due();
  void conclude_audit(bool passed);
  void return_to_verified();

  const Method& method_;
  const CheckpointFolder& checkpoints_;
  ProofPoints& points_;
  std::atomic<bool> owes_save_ = false;

  // These belong to the background thread, and to the caller only while that is idle.
  std::shared_ptr<const State> good_;
  std::shared_ptr<const State> audited_;
  std::future<bool> audit_;
  std::uint64_t verified_iteration_;

  Background background_;
};

}  // namespace lehmer::app
