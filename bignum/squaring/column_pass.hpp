#pragma once

#include <optional>

#include "jobs/spectrum.hpp"
#include "squaring/carry_tables.hpp"
#include "squaring/report.hpp"

namespace lehmer::bignum {

/// Where a step's checksums go.
struct RecordSlot {
  const Report& report;
  std::size_t index;
};

/// The FFT's column pass with the carry hooks: the way into, around and out of a spectrum.
class ColumnPass {
 public:
  ColumnPass(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const WordLayout& layout);

  /// Weights a register's words and starts their transform.
  void enter(const cl::Buffer& words, RecordSlot slot);
  /// Ends one transform, subtracts, carries and starts the next.
  void turn(Subtrahend subtrahend, RecordSlot slot);
  /// Ends the transform, subtracts and carries into a register.
  void leave(const cl::Buffer& words, Subtrahend subtrahend, RecordSlot slot);

  [[nodiscard]] bool waits() const { return waiting_.has_value(); }
  void stop_waiting() { waiting_.reset(); }
  [[nodiscard]] const fft::KernelSource& source() const { return general_.source(); }

 private:
  void bind(fft::PassKernel& kernel, const fft::Spectrum& spectrum);
  void launch(fft::PassKernel& kernel, Step step, RecordSlot slot, const fft::Stripes& stripes);
  void carry_without_waiting(Step step, RecordSlot slot);

  CarryTables tables_;
  fft::LoadedPass loaded_;
  fft::PassKernel general_;
  std::optional<fft::PassKernel> waiting_;
  fft::Stripes stripes_;
  cl::Buffer origins_, mailboxes_, parked_;
  cl_uint stamps_per_launch_;  // One for each lap of the ring of mailboxes.
  cl_uint stamp_ = 1;
};

}  // namespace lehmer::bignum
