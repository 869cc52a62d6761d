// A register machine for arithmetic modulo 2^p - 1.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

namespace lehmer::bignum {

/// Names a residue. Any number will do: storage is allocated when it is first written.
enum class Register : unsigned {};

/// Names a residue prepared as the second operand of multiply().
enum class Factor : unsigned {};

/// A check found that an operation went wrong. Every register and factor is then undefined until it is
/// written again; the machine itself stays usable.
class CheckFailure : public std::runtime_error {
 public:
  enum class Kind {
    checksum,    ///< A step's checksum did not hold.
    roundoff,    ///< Round-off passed the limit. If it repeats, the transform is too short.
    conversion,  ///< A transfer, or a conversion between words and an integer, changed the value.
    stall,       ///< A group waited too long for another. The machine now uses a plan that never waits.
  };

  CheckFailure(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
  [[nodiscard]] Kind kind() const noexcept { return kind_; }

 private:
  Kind kind_;
};

/// A register's contents, copied out. Calling it does the slow conversion to an integer in
/// [0, 2^p - 2], on any thread and even after the machine is gone. It may throw CheckFailure.
using Snapshot = std::function<mpz_class()>;

/// Every operation returns once its work is done and checked, or throws. One thread at a time.
///
/// A register may be stored rotated left by a shift, so that two runs give the hardware different data.
/// Values that go in and come out are always unrotated.
class Machine {
 public:
  Machine() = default;
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  virtual ~Machine() = default;

  [[nodiscard]] virtual std::uint32_t exponent() const = 0;

  /// Stores `value` modulo 2^p - 1, rotated by `shift` modulo p.
  virtual void set(Register target, const mpz_class& value, std::uint64_t shift) = 0;
  [[nodiscard]] virtual Snapshot snapshot(Register source) = 0;
  /// The present rotation. A squaring doubles it modulo p, and a product adds the factor's.
  [[nodiscard]] virtual std::uint32_t shift(Register source) const = 0;
  virtual void copy(Register target, Register source) = 0;

  /// Does x = x^2 - subtrahend, `times` times. Calls of 0.2 s or more run at full speed.
  virtual void square(Register target, std::uint64_t times, std::uint8_t subtrahend) = 0;
  virtual void prepare(Factor target, Register source) = 0;
  virtual void multiply(Register target, Factor factor) = 0;

  /// The transform's length in words, or 0 if there is no transform.
  [[nodiscard]] virtual std::size_t length() const = 0;
  /// One line that says how squarings are done.
  [[nodiscard]] virtual std::string plan() const = 0;
  /// The largest round-off error so far.
  [[nodiscard]] virtual double roundoff() const = 0;

  [[nodiscard]] mpz_class get(Register source) { return snapshot(source)(); }
  [[nodiscard]] bool equal(Register first, Register second) { return get(first) == get(second); }
};

}  // namespace lehmer::bignum
