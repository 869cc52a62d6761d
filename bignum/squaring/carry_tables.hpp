// The host's side of the records in kernels/carry/records.cl, which explains them.
#pragma once

#include <cstddef>
#include <vector>

#include "jobs/spectrum.hpp"
#include "squaring/word_layout.hpp"

namespace lehmer::bignum {

struct Origin {
  cl_double weight, unweight;
  cl_uint phase, turn, task_above, unused;
};

enum class Station : cl_uint { transform, parked, in_register };

struct Step {
  cl_double subtrahend;
  cl_uint subtrahend_tile, subtrahend_task, subtrahend_word;
  Station source, sink;
  cl_uint record, stamp, slot;
};

/// A small constant times a power of two.
struct Subtrahend {
  std::uint8_t value = 0;
  std::uint32_t shift = 0;
};

/// Tells the column pass which words its tasks hold.
class CarryTables {
 public:
  CarryTables(const WordLayout& layout, const fft::SpectrumPasses& spectrum);

  /// The passes see word 0 at this position, and the words before it are the last ones.
  [[nodiscard]] std::size_t centre() const { return centre_; }
  /// Those of the tasks, then those of the tiles.
  [[nodiscard]] std::vector<Origin> origins() const;
  /// The bytes of a WordTable, whose size depends on the pass.
  [[nodiscard]] std::vector<std::byte> word_table() const;
  /// A step that subtracts this, with its other fields zero.
  [[nodiscard]] Step subtracting(Subtrahend subtrahend) const;

 private:
  [[nodiscard]] Origin origin(std::uint64_t word) const;
  [[nodiscard]] std::uint64_t word_of_a_task(std::size_t index) const;
  [[nodiscard]] std::vector<Origin> words_of_a_task() const;
  [[nodiscard]] cl_uint fraction(std::uint64_t half_steps) const;

  WordLayout layout_;
  std::size_t centre_, runs_, run_words_, row_words_;
  bool has_lanes_;
  cl_uint borrowed_turns_ = 0;        // Moved from the words' checksum weights to the tasks'.
  std::vector<cl_uint> task_of_row_;  // For the rows of first runs. A task's runs are this many rows apart.
};

}  // namespace lehmer::bignum
