// Stands in front of the OpenCL library, for the whole test program.
#pragma once

#include <chrono>
#include <set>
#include <string>
#include <vector>

namespace lehmer::bignum::test {

/// The names of the kernels that were launched since the last call.
std::set<std::string> take_launched_kernels();

/// The bytes that each read has brought to the host since the last call.
std::set<std::size_t> take_read_sizes();

/// Makes the report of the next submission say that a group stalled.
void fake_a_stall();

/// Makes launches do nothing, and take these times in turn by the device's clock. None gives real ones again.
void fake_launch_times(std::vector<std::chrono::nanoseconds> times);

}  // namespace lehmer::bignum::test
