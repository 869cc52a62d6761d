// One unchecked product on the device. Only limbs cross the bus: kernels cut them into digits and back.
// The passes are those of a squaring, which on a CPU are several times as fast as a public convolution's.
#pragma once

#include <gmpxx.h>

#include <map>

#include "engine/spectrum.hpp"

namespace lehmer::bignum {

class DeviceProduct {
 public:
  explicit DeviceProduct(fft::Runtime runtime);

  /// The largest digits with which random operands of so many bits in all come out right.
  [[nodiscard]] unsigned usual_digit_bits(std::size_t total_bits) const;

  /// |a * b|, unless round-off or a fault spoils it. One object given twice is sent once.
  mpz_class multiply(const mpz_class& a, const mpz_class& b, unsigned digit_bits);

 private:
  /// The kernels for one length.
  struct Plan {
    Plan(const fft::Runtime& runtime, std::size_t length);
    /// The zero limbs that kernels/products/digits.cl wants after an operand.
    [[nodiscard]] std::size_t padding() const { return cut.pass().tile_sequences(); }

    fft::SpectrumPasses passes;
    fft::PassKernel cut, save, multiply, square, round;
    std::vector<fft::PassKernel> middle_forward, middle_backward;
  };

  void reserve(cl::Buffer& buffer, std::size_t bytes) const;
  void launch(fft::PassKernel& kernel);
  /// Up to the row pass.
  void transform(Plan& plan, const mpz_class& value, unsigned digit_bits);
  mpz_class join(const Plan& plan, std::size_t limb_count, unsigned digit_bits);

  fft::Runtime runtime_;
  cl::Kernel join_;
  /// By length. They are few and small, and one takes longer to make than GMP takes for a short product.
  std::map<std::size_t, Plan> plans_;
  cl::Buffer spectrum_, limbs_, carries_;
  cl::Buffer factor_;  ///< Once it is used, the terms take its place.
};

}  // namespace lehmer::bignum
