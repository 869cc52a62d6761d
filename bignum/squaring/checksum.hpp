// Arithmetic modulo q = 2^31 - 1, in which every step is checked. docs/design.md derives the identity.
#pragma once

#include <cstdint>

namespace lehmer::bignum {

class Checksum {
 public:
  static constexpr std::int64_t modulus = 0x7fffffff;
  static constexpr unsigned order_of_two = 31;

  constexpr Checksum() = default;
  constexpr explicit Checksum(std::int64_t value) : value_((value % modulus + modulus) % modulus) {}
  static constexpr Checksum power_of_two(std::uint64_t exponent) {
    return Checksum(std::int64_t{1} << exponent % order_of_two);
  }

  friend constexpr Checksum operator+(Checksum a, Checksum b) { return Checksum(a.value_ + b.value_); }
  friend constexpr Checksum operator-(Checksum a, Checksum b) { return Checksum(a.value_ - b.value_); }
  friend constexpr Checksum operator*(Checksum a, Checksum b) { return Checksum(a.value_ * b.value_); }
  friend constexpr bool operator==(Checksum a, Checksum b) = default;

 private:
  std::int64_t value_ = 0;
};

}  // namespace lehmer::bignum
