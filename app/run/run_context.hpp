#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "gimps/result_line.hpp"
#include "platform/log.hpp"
#include "run/job_source.hpp"
#include "run/overview.hpp"
#include "run/summary.hpp"
#include "store/state_folder.hpp"

namespace lehmer::app {

/// What the workers of one process share.
struct RunContext {
  StateFolder& folder;
  JobSource& source;
  Overview& overview;
  Summary& summary;
  Reporter reporter;
  bool json = false;
  std::size_t workers = 1;
  std::optional<std::size_t> batch_size;
  std::uint64_t round_start = 0;  ///< Records from this offset of the ledger on count as repetitions.
  std::size_t at_once = 1;        ///< How many tests the batch runs.
  /// A job may call this once all that is left of it is work for the host.
  std::function<void()> leave_device = [] {};

  /// For what is worth saying of a test that runs alone, but would flood a terminal in a batch.
  [[nodiscard]] log::Level level_of_news() const {
    return at_once == 1 ? log::Level::info : log::Level::progress;
  }
};

}  // namespace lehmer::app
