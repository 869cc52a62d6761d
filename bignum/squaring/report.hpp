#pragma once

#include <array>
#include <cstddef>

#include "squaring/checksum.hpp"
#include "squaring/mirrored_buffer.hpp"
#include "squaring/waiter.hpp"

namespace lehmer::bignum {

/// What the column pass reports about a flight of steps, and its way back to the host.
class Report {
 public:
  /// Two flights' launches fit in a driver's queue, so enqueueing never blocks and spins.
  static constexpr std::size_t most_launched_steps = 199;
  /// The many groups of a launch spread their additions over this many copies of each record.
  static constexpr std::size_t shared_copies = 8;
  /// The copies of a record lie a page apart. Side by side, they would all queue for one slice of the cache.
  static constexpr std::size_t records_per_page = 32;

  struct Record {
    Checksum carries, digits;
    double roundoff;
  };

  Report(const fft::Runtime& runtime, std::size_t capacity, std::size_t copies = shared_copies);

  [[nodiscard]] const cl::Buffer& buffer() const { return partials_.on_device(); }

  /// Enqueued before the steps, so that one which never ran leaves no stale record.
  void clear(std::size_t records);
  /// Enqueued after them.
  void request();
  /// Waits for the requested copy, which record() then reads. If other work is queued behind it, the
  /// host sleeps longer between looks. Throws CheckFailure if a group stalled.
  void wait(bool device_stays_busy);

  [[nodiscard]] Record record(std::size_t index) const;

 private:
  // The Record of kernels/carry/records.cl.
  struct Partial {
    std::array<cl_uint, 2> carries, digits;
    cl_uint roundoff, stalled;
    std::array<cl_uint, 2> unused;
  };

  [[nodiscard]] std::size_t partials_in_use() const {
    return fft::round_up(records_, records_per_page) * copies_;
  }

  cl::CommandQueue queue_;
  Waiter waiter_;
  std::size_t copies_;
  MirroredBuffer<Partial> partials_;
  std::size_t records_ = 0;
  cl::Event arrival_;
};

}  // namespace lehmer::bignum
