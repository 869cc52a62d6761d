// What can go wrong in a computation and be put right by repeating it.
#pragma once

#include <map>
#include <stdexcept>
#include <string>

namespace lehmer::app {

/// The kinds of fault, by the names under which checkpoints and results count them.
namespace fault {
inline constexpr const char* checksum = "checksum";  ///< A step, a transfer or a conversion was wrong.
inline constexpr const char* roundoff = "Roundoff";
inline constexpr const char* too_short = "too-short";  ///< Round-off repeated, so the length was raised.
inline constexpr const char* device = "device";        ///< An OpenCL call failed, or a kernel stalled.
inline constexpr const char* gmp = "gmp";              ///< GMP got another square.
inline constexpr const char* zero = "zero";            ///< The residue is one that only lost data gives.
inline constexpr const char* jacobi = "Jacobi";
inline constexpr const char* gerbicz = "gerbicz";
}  // namespace fault

using FaultCounts = std::map<std::string, unsigned>;

class Fault : public std::runtime_error {
 public:
  Fault(const char* kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  [[nodiscard]] std::string kind() const { return kind_; }
  /// Whether it may lie anywhere since the last verified state, and not just in the latest steps.
  [[nodiscard]] bool is_deep() const { return kind() == fault::jacobi || kind() == fault::gerbicz; }

 private:
  const char* kind_;
};

/// A fault that repeating did not put right.
class PersistentFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace lehmer::app
