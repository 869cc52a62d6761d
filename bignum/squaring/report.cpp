#include "squaring/report.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <thread>

#include <lehmer/bignum/machine.hpp>

namespace lehmer::bignum {

Report::Report(const fft::Runtime& runtime, std::size_t capacity, std::size_t copies)
    : queue_(runtime.queue()),
      driver_may_spin_(runtime.target().shape == fft::Shape::gpu),
      copies_(copies),
      partials_(runtime, fft::round_up(capacity, records_per_page) * copies) {}

void Report::clear(std::size_t records) {
  partials_in_use_ = fft::round_up(records, records_per_page) * copies_;
  queue_.enqueueFillBuffer(buffer(), cl_uint{0}, 0, partials_in_use_ * sizeof(Partial));
}

void Report::request() {
  partials_.fetch(0, partials_in_use_, &arrival_);
  queue_.flush();
}

void Report::wait(bool device_stays_busy) const {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  const auto start = Clock::now();
  while (driver_may_spin_ && arrival_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) {
    const Clock::duration waited = Clock::now() - start;
    std::this_thread::sleep_for(device_stays_busy ? std::clamp<Clock::duration>(waited / 2, 200us, 10ms)
                                                  : std::clamp<Clock::duration>(waited / 8, 10us, 1ms));
  }
  arrival_.wait();
  if (partials_.on_host().front().stalled != 0) {
    throw CheckFailure(CheckFailure::Kind::stall, "a work-group waited too long for its neighbour");
  }
}

Report::Record Report::record(std::size_t index) const {
  std::int64_t carries = 0, digits = 0;
  std::uint64_t roundoff = 0;
  for (std::size_t copy = 0; copy < copies_; ++copy) {
    const std::size_t page = index / records_per_page * copies_ + copy;
    const Partial& part = partials_.on_host()[page * records_per_page + index % records_per_page];
    carries += part.carries[0] + (std::int64_t{part.carries[1]} << 16);
    digits += part.digits[0] + (std::int64_t{part.digits[1]} << 16);
    roundoff = std::max<std::uint64_t>(roundoff, part.roundoff);
  }
  return {Checksum(carries), Checksum(digits), std::bit_cast<double>(roundoff << 32U)};
}

}  // namespace lehmer::bignum
