#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "opencl/runtime.hpp"
#include "squaring/checksum.hpp"

namespace lehmer::bignum {

/// What the column pass reports about a run of steps, and its way back to the host.
class Report {
 public:
  /// Two reports' launches fit in a driver's queue, so enqueueing never blocks and spins.
  static constexpr std::size_t capacity = 200;
  /// Groups spread their additions over this many copies of each record.
  static constexpr std::size_t copies = 8;

  struct Record {
    Checksum carries, digits;
    double roundoff;
  };

  explicit Report(const fft::Runtime& runtime);
  Report(const Report&) = delete;
  Report& operator=(const Report&) = delete;
  ~Report();

  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }

  /// Enqueued before the steps, so that one which never ran leaves no stale record.
  void clear(std::size_t records);
  /// Enqueued after them.
  void request();
  /// Waits for the requested copy. The rest of the interface reads it.
  void wait() const;

  [[nodiscard]] bool stalled() const;
  [[nodiscard]] Record record(std::size_t index) const;

 private:
  // The Record of kernels/carry/records.cl.
  struct Partial {
    std::array<cl_uint, 2> carries, digits;
    cl_uint roundoff, stalled;
    std::array<cl_uint, 2> unused;
  };

  static constexpr std::size_t bytes_for(std::size_t records) { return records * copies * sizeof(Partial); }

  cl::CommandQueue queue_;
  bool driver_may_spin_;
  cl::Buffer buffer_, pinned_;
  std::span<Partial> copy_;
  std::size_t bytes_in_use_ = 0;
  cl::Event arrival_;
};

}  // namespace lehmer::bignum
