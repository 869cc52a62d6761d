#pragma once

#include <optional>

#include "squaring/carry_hooks.hpp"
#include "squaring/carry_tables.hpp"

namespace lehmer::bignum {

/// Where a step's checksums go, and how many members of a batch take it.
struct StepPlace {
  const Report& report;
  std::size_t index;
  std::size_t members = 1;
};

/// The FFT's column pass with the carry hooks: the way into, around and out of a spectrum.
/// Of a Step it takes only what is subtracted, and a batch's members have that in a table.
class ColumnPass {
 public:
  ColumnPass(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style, bool waits);

  /// Sets a parameter through which the kernels find their tables.
  template <typename T>
  void set(std::string_view parameter, const T& value) {
    general_.set(parameter, value);
    if (waiting_) waiting_->set(parameter, value);
  }
  /// Names the register of a lone test.
  void use_register(const cl::Buffer& words) { general_.set("words", words); }

  /// Weights a register's words and starts their transform.
  void enter(StepPlace place);
  /// Ends one transform, subtracts, carries and starts the next.
  void turn(Step step, StepPlace place);
  /// Ends the transform, subtracts and carries into the register.
  void leave(Step step, StepPlace place);

  [[nodiscard]] bool waits() const { return waiting_.has_value(); }
  void stop_waiting() { waiting_.reset(); }
  [[nodiscard]] const fft::KernelSource& source() const { return general_.source(); }

 private:
  void launch(fft::PassKernel& kernel, Step step, StepPlace place, fft::Stripes stripes);
  void carry_without_waiting(Step step, StepPlace place);

  fft::LoadedPass loaded_;
  fft::PassKernel general_;
  std::optional<fft::PassKernel> waiting_;
  fft::Stripes stripes_;
  Handover handover_;
  cl_uint stamps_per_launch_;
  cl_uint stamp_ = 1;
};

}  // namespace lehmer::bignum
