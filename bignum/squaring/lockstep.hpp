#pragma once

#include <array>

#include "squaring/carry_hooks.hpp"
#include "squaring/chain.hpp"

namespace lehmer::bignum {

/// Many squarings of one number in one launch: see kernels/carry/lockstep.cl.
class Lockstep {
 public:
  static constexpr std::size_t most_steps = 1023;

  Lockstep(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style);

  /// Sets a parameter through which the kernel finds its tables.
  template <typename T>
  void set(std::string_view parameter, const T& value) {
    kernel_.set(parameter, value);
  }

  /// Takes the chain's next steps, which fill the report from record 1 on. Two launches may be in the air.
  void launch(Chain& chain, const CarryTables& tables, std::size_t steps, const Report& report);

 private:
  [[nodiscard]] fft::Hooks with_entry(fft::Hooks hooks) const;

  std::size_t groups_;
  cl_uint stamps_per_step_;
  fft::PassKernel kernel_;
  Handover handover_;
  std::array<MirroredBuffer<Step>, 2> steps_;
  std::size_t launches_ = 0;
  cl_uint stamp_ = 1;
};

}  // namespace lehmer::bignum
