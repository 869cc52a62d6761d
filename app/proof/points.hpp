// The residues that a PRP test saves on its way, from which its proof is built.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "primality/task.hpp"
#include "store/checkpoint.hpp"

namespace lehmer::app {

inline constexpr unsigned most_proof_power = 15;

/// Prime95's choice, and 0 where a proof is not worth having.
unsigned default_proof_power(std::uint32_t exponent);

/// The lengths t of the `power` halvings of the test, longest first.
std::vector<std::uint64_t> proof_spans(std::uint32_t exponent, unsigned power);

/// The iterations that a proof needs besides the last: every sum of spans, in ascending order.
std::vector<std::uint64_t> proof_points(std::uint32_t exponent, unsigned power);

std::uint64_t proof_points_bytes(std::uint32_t exponent, unsigned power);

/// The highest power up to `wanted` whose points lie within the test and take at most `bytes`.
unsigned fit_proof_power(std::uint32_t exponent, unsigned wanted, std::uint64_t bytes);

/// A lower power needs a subset of the points, so any loss is met by lowering the power.
class ProofPoints {
 public:
  /// For a test with no proof.
  ProofPoints() = default;
  /// For a test that has reached `iteration`. Notes in its folder how much space it is going to take.
  ProofPoints(const fs::path& test_folder, const Task& task, unsigned power, std::uint64_t iteration);

  /// The space that the points of the test in that folder have yet to take.
  static std::uint64_t bytes_to_come(const fs::path& test_folder);
  /// Deletes all the points of the test in that folder.
  static void discard(const fs::path& test_folder);

  /// The next iteration to pass to save(), or the largest integer. Safe while another thread saves.
  [[nodiscard]] std::uint64_t next_after(std::uint64_t iteration) const;
  [[nodiscard]] unsigned power() const { return power_; }

  void save(std::uint64_t iteration, const mpz_class& residue);
  /// Throws DamagedFile or std::system_error.
  [[nodiscard]] mpz_class load(std::uint64_t iteration) const;

  /// Lowers the power by one, and deletes the points that are no longer needed.
  void lower(std::string_view reason);

 private:
  [[nodiscard]] fs::path path_of(std::uint64_t iteration) const;
  [[nodiscard]] State state_at(std::uint64_t iteration, const mpz_class& residue) const;
  [[nodiscard]] bool needs(std::uint64_t iteration) const;
  void set_power(unsigned power);

  fs::path folder_;
  Task task_;
  unsigned power_ = 0;
  std::vector<std::uint64_t> needed_;
  std::vector<std::uint64_t> planned_;  ///< What was needed at the start.
};

}  // namespace lehmer::app
