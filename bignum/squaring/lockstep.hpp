#pragma once

#include "squaring/carry_hooks.hpp"
#include "squaring/runway.hpp"

namespace lehmer::bignum {

/// Many squarings in one launch, of one number or of a batch: see kernels/carry/lockstep.cl.
class Lockstep {
 public:
  Lockstep(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style);

  /// Sets a parameter through which the kernel finds its tables.
  template <typename T>
  void set(std::string_view parameter, const T& value) {
    kernel_.set(parameter, value);
  }

  /// Takes each member's steps from 1 to `steps`, as planned in the table on the device.
  void launch(const Runway& runway, std::size_t steps, std::size_t members = 1);

 private:
  [[nodiscard]] fft::PassKernel make_kernel(const fft::Runtime& runtime, const fft::Spectrum& spectrum,
                                            const CarryStyle& style) const;

  std::size_t column_tiles_, row_tiles_;  // Of a member.
  bool groups_stay_;
  std::size_t row_gates_, column_gates_;
  cl_uint stamps_per_step_;
  fft::PassKernel kernel_;
  Handover handover_;
  cl::Buffer gates_;
  cl_uint stamp_ = 1;
};

}  // namespace lehmer::bignum
