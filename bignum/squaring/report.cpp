#include "squaring/report.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <thread>

namespace lehmer::bignum {
namespace {

// As in kernels/carry/records.cl. A record is the 16-bit halves of two sums.
constexpr std::size_t worst_roundoff = 0, stalled_flag = 1, first_record = 8, record_size = 4;

constexpr std::size_t size_with(std::size_t records) { return first_record + records * Report::copies * record_size; }

}  // namespace

Report::Report(const fft::Runtime& runtime)
    : queue_(runtime.queue()),
      driver_may_spin_(runtime.target().shape == fft::Shape::gpu),
      buffer_(runtime.allocate(size_with(capacity) * sizeof(cl_uint))),
      // Reading into ordinary memory may block until the device is done.
      pinned_(runtime.allocate(size_with(capacity) * sizeof(cl_uint), CL_MEM_ALLOC_HOST_PTR)),
      copy_(static_cast<cl_uint*>(queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                          size_with(capacity) * sizeof(cl_uint))),
            size_with(capacity)) {}

Report::~Report() {
  // The C calls do not throw, and after a driver reset there is nothing to do about a failure.
  clEnqueueUnmapMemObject(queue_(), pinned_(), copy_.data(), 0, nullptr, nullptr);
  clFinish(queue_());
}

void Report::clear(std::size_t records) {
  bytes_in_use_ = size_with(records) * sizeof(cl_uint);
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

double Report::roundoff() const { return std::bit_cast<double>(std::uint64_t{copy_[worst_roundoff]} << 32U); }

bool Report::stalled() const { return copy_[stalled_flag] != 0; }

Report::Record Report::record(std::size_t index) const {
  std::int64_t carries = 0, digits = 0;
  for (std::size_t copy = 0; copy < copies; ++copy) {
    const auto halves = copy_.subspan(size_with(index) + copy * record_size, record_size);
    carries += halves[0] + (std::int64_t{halves[1]} << 16);
    digits += halves[2] + (std::int64_t{halves[3]} << 16);
  }
  return {Checksum(carries), Checksum(digits)};
}

}  // namespace lehmer::bignum
