#pragma once

#include "squaring/carry_tables.hpp"
#include "squaring/report.hpp"

namespace lehmer::bignum {

/// What a flight of steps has to itself: the table that plans them, and the report on them. There are two,
/// so that the device uses one while the host uses the other.
struct Runway {
  Runway(const fft::Runtime& runtime, std::size_t places, std::size_t record_copies = Report::shared_copies)
      : steps(runtime, places, CL_MEM_READ_ONLY), report(runtime, places, record_copies) {}

  MirroredBuffer<Step> steps;
  Report report;
};

}  // namespace lehmer::bignum
