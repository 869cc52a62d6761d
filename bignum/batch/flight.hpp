// The work of a batch, as its members ask for it and as the device gets it.
#pragma once

#include <condition_variable>
#include <exception>
#include <vector>

#include "squaring/chain.hpp"

namespace lehmer::bignum {

using Operation = fft::Spectrum::Operation;

/// One call of a member: some squarings, or the preparation of a factor, or a product with one.
struct Errand {
  Operation operation;
  std::uint64_t steps_left;  ///< To be launched.
  Chain chain;
  cl::Buffer factor;
  std::size_t slot = 0;
  const CarryTables* tables = nullptr;

  bool has_started = false;
  unsigned flights_in_air = 0;
  std::exception_ptr error;
  bool is_over = false;
  std::condition_variable ended;
};

/// An errand's part in a flight.
struct Leg {
  Errand* errand;
  std::size_t steps;
  bool is_first, is_last;
};

/// What is launched in one go: any number of legs that square, or a single one that does not.
/// A leg's position is its seat.
struct Flight {
  std::size_t number = 0;
  std::vector<Leg> legs;
  std::size_t steps = 0;  ///< Of its longest leg.
  bool is_resident = false;

  /// Where the step and the record of a seat lie. Index 0 takes the words from their slot.
  [[nodiscard]] std::size_t place(std::size_t seat, std::size_t index) const {
    return seat * (steps + 1) + index;
  }
};

}  // namespace lehmer::bignum
