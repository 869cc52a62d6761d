// The folder that holds all state, and that any number of processes may share.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "store/ledger.hpp"
#include "system/locks.hpp"

namespace lehmer::app {

class StateFolder {
 public:
  /// Creates nothing. An empty `results` or `proofs` means the usual place in the folder.
  explicit StateFolder(const fs::path& path, const fs::path& results = {}, const fs::path& proofs = {});

  /// Creates the folder, refuses it unless everything in it can be written, and starts the log there.
  void open_for_work() const;

  [[nodiscard]] const fs::path& path() const { return path_; }
  [[nodiscard]] const fs::path& proofs() const { return proofs_; }
  [[nodiscard]] fs::path folder_of(const std::string& test) const { return checkpoints_ / test; }
  [[nodiscard]] Ledger& ledger() { return ledger_; }

  /// The right to run the test and to touch its files. Empty if someone else has it.
  [[nodiscard]] std::optional<ByteLock> claim(const std::string& test) const;
  [[nodiscard]] bool is_claimed(const std::string& test) const;
  /// For brief changes to what all tests share.
  [[nodiscard]] ByteLock lock_shared_files() const;

  /// The tests that are running or paused.
  [[nodiscard]] std::vector<std::string> started_tests() const;

  /// Adds the result to the ledger and the results file, then clears away the test's files.
  /// If this fails or is killed at any point, either call can be repeated and the result is recorded once.
  void record(const Record& record);
  /// Completes a record() that was cut off, and returns whether there was one.
  bool finish_recording(const std::string& test);

 private:
  void deliver(const Record& record, bool may_be_delivered);
  void clear_away(const Record& record);

  fs::path path_;
  fs::path results_;
  fs::path proofs_;
  fs::path checkpoints_;
  fs::path locks_;
  Ledger ledger_;
  std::mutex ledger_turn_, results_turn_;  // File locks are polled, which is slow among a batch's threads.
};

}  // namespace lehmer::app
