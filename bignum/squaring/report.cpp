#include "squaring/report.hpp"

#include <algorithm>
#include <bit>

#include <lehmer/bignum/machine.hpp>

namespace lehmer::bignum {

Report::Report(const fft::Runtime& runtime, std::size_t capacity, std::size_t copies)
    : queue_(runtime.queue()),
      waiter_(runtime.target()),
      copies_(copies),
      partials_(runtime, fft::round_up(capacity, records_per_page) * copies) {}

void Report::clear(std::size_t records) {
  records_ = records;
  queue_.enqueueFillBuffer(buffer(), cl_uint{0}, 0, partials_in_use() * sizeof(Partial));
}

void Report::request() {
  partials_.fetch(0, partials_in_use(), &arrival_);
  queue_.flush();
}

void Report::wait(bool device_stays_busy) {
  waiter_.wait(arrival_, records_, device_stays_busy);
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
