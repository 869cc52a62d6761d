// What the schedules of one plan share, so that each design and each table is made once.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "jobs/schedule.hpp"
#include "planner/planner.hpp"

namespace lehmer::fft {

class Workshop {
 public:
  /// What turns a transform of any length into a convolution (Bluestein's method).
  struct Chirp {
    Table table;
    cl::Buffer factor;  ///< Filled by setup().
  };

  Workshop(cl_command_queue queue, const Options& options, Precision precision);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  [[nodiscard]] const Runtime& runtime() const { return runtime_; }
  [[nodiscard]] const Target& target() const { return runtime_.target(); }

  /// Must run once before any other schedule.
  [[nodiscard]] Schedule& setup() { return setup_; }

  /// Empty if the target allows none.
  const std::optional<Design>& find_design(const Problem& problem);
  /// Throws std::invalid_argument if the target allows none, and Error if its scratch cannot exist.
  const Design& design(const Problem& problem);
  /// The passes of a transform. The last one numbers its rows by frequency.
  const std::vector<LoadedPass>& transform_passes(const Problem& problem);
  /// Empty at first.
  Chirp& chirp(std::size_t length, const Problem& convolution) { return chirps_[{length, convolution}]; }

 private:
  Runtime runtime_;
  Schedule setup_;
  std::map<Problem, std::optional<Design>> designs_;
  std::map<Problem, std::vector<LoadedPass>> transforms_;
  std::map<std::pair<std::size_t, Problem>, Chirp> chirps_;
};

}  // namespace lehmer::fft
