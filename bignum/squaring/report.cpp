#include "squaring/report.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <thread>

namespace lehmer::bignum {

Report::Report(const fft::Runtime& runtime)
    : queue_(runtime.queue()),
      driver_may_spin_(runtime.target().shape == fft::Shape::gpu),
      buffer_(runtime.allocate(bytes_for(capacity))),
      // Reading into ordinary memory may block until the device is done.
      pinned_(runtime.allocate(bytes_for(capacity), CL_MEM_ALLOC_HOST_PTR)),
      copy_(static_cast<Partial*>(queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                          bytes_for(capacity))),
            capacity * copies) {}

Report::~Report() {
  // The C calls do not throw, and after a driver reset there is nothing to do about a failure.
  clEnqueueUnmapMemObject(queue_(), pinned_(), copy_.data(), 0, nullptr, nullptr);
  clFinish(queue_());
}

void Report::clear(std::size_t records) {
  bytes_in_use_ = bytes_for(records);
  queue_.enqueueFillBuffer(buffer_, cl_uint{0}, 0, bytes_in_use_);
}

void Report::request() {
  queue_.enqueueReadBuffer(buffer_, CL_FALSE, 0, bytes_in_use_, copy_.data(), nullptr, &arrival_);
  queue_.flush();
}

void Report::wait() const {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  while (driver_may_spin_ && arrival_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
    std::this_thread::sleep_for(std::clamp<Clock::duration>((Clock::now() - start) / 8, 10us, 1ms));
  }
  arrival_.wait();
}

bool Report::stalled() const { return copy_.front().stalled != 0; }

Report::Record Report::record(std::size_t index) const {
  std::int64_t carries = 0, digits = 0;
  std::uint64_t roundoff = 0;
  for (const Partial& part : copy_.subspan(index * copies, copies)) {
    carries += part.carries[0] + (std::int64_t{part.carries[1]} << 16);
    digits += part.digits[0] + (std::int64_t{part.digits[1]} << 16);
    roundoff = std::max<std::uint64_t>(roundoff, part.roundoff);
  }
  return {Checksum(carries), Checksum(digits), std::bit_cast<double>(roundoff << 32U)};
}

}  // namespace lehmer::bignum
