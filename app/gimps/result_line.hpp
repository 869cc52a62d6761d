// Results as the JSON lines that PrimeNet takes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/fault.hpp"

namespace lehmer::app {

struct Ending;
struct ProofReceipt;
struct Task;

/// Who reports a result. Empty fields are left out of the line.
struct Reporter {
  std::string user;
  std::string computer;
  std::string aid;
};

/// For an incomplete ending, a line with the status "partial", which is no result.
std::string result_line(const Task& task, const Ending& ending, const Reporter& reporter,
                        const std::optional<ProofReceipt>& proof);

/// Prime95's 32-bit word of fault counts, in hex.
std::string error_code(const FaultCounts& faults);

/// What the program reads back from a line.
struct Result {
  bool prime = false;
  std::string res64;
  std::string aid;
  std::uint32_t shift = 0;
  std::size_t fft_length = 0;
  unsigned proof_power = 0;
  std::string summary;  ///< One sentence for people.
};

Result parse_result(const std::string& line);

}  // namespace lehmer::app
