// Exact products of large integers, and exact integer convolution.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <lehmer/bignum/fft_machine.hpp>
#include <lehmer/fft/device.hpp>
#include <lehmer/fft/options.hpp>

namespace lehmer::bignum {

struct MultiplierOptions {
  /// A product goes to GMP if either operand has fewer bits than this.
  std::size_t least_bits = std::size_t{1} << 20;
  fft::Options engine;
  Arithmetic arithmetic = Arithmetic::automatic;
};

class DeviceProduct;

/// Every product is checked modulo a random 60-bit prime. One that fails, as operands whose digits all
/// point the same way can make it, is done again with smaller digits.
///
/// Plans are kept, and so is the memory of the largest product. One thread at a time. OpenCL failures throw
/// fft::Error, and a device that gets a product wrong at every digit size throws CheckFailure.
class Multiplier {
 public:
  explicit Multiplier(const fft::Device& device = fft::choose_device("auto"),
                      const MultiplierOptions& options = {});
  Multiplier(Multiplier&& other) noexcept;
  Multiplier& operator=(Multiplier&& other) noexcept;
  ~Multiplier();

  [[nodiscard]] mpz_class multiply(const mpz_class& a, const mpz_class& b);
  [[nodiscard]] mpz_class square(const mpz_class& a) { return multiply(a, a); }

  /// The a.size() + b.size() - 1 terms c[k] = sum of a[j] * b[k - j], or none if either is empty.
  [[nodiscard]] std::vector<mpz_class> convolve(std::span<const mpz_class> a, std::span<const mpz_class> b);
  /// The same. Throws std::overflow_error if a term does not fit.
  [[nodiscard]] std::vector<std::int64_t> convolve(std::span<const std::int64_t> a,
                                                   std::span<const std::int64_t> b);
  /// The same modulo any integer from 1 to 2^63 - 1, or it throws std::invalid_argument. Terms may be of any
  /// size.
  [[nodiscard]] std::vector<std::uint64_t> convolve(std::span<const std::uint64_t> a,
                                                    std::span<const std::uint64_t> b, std::uint64_t modulus);

  /// How many products have failed their check and been done again.
  [[nodiscard]] std::size_t retries() const { return retries_; }

 private:
  std::unique_ptr<DeviceProduct> device_;
  std::size_t least_bits_;
  std::uint64_t check_prime_;
  std::size_t retries_ = 0;
};

}  // namespace lehmer::bignum
