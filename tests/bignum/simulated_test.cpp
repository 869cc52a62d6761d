// Squarings small enough for Oclgrind, which finds races and bad accesses. It runs one group after another,
// so they cannot wait for each other.
#include <gtest/gtest.h>

#include "machine_checks.hpp"

namespace lehmer::bignum::test {
namespace {

void expect_residues(std::uint32_t exponent, Arithmetic arithmetic, std::size_t local_bytes) {
  fft::Device device = fft::choose_device("auto");
  device.is_gpu = false;  // Or its rates would be measured.
  const fft::Options limits{.shape = fft::Shape::gpu,
                            .local_memory_bytes = local_bytes,
                            .group_size = 64,
                            .groups_may_wait = false};
  const auto machine = make_fft_machine(exponent, device, {.engine = limits, .arithmetic = arithmetic});
  SCOPED_TRACE(machine->plan());
  Samples samples(exponent);
  expect_steps_match(*machine, samples.random(exponent), samples.random(exponent), exponent / 2);
}

TEST(Simulated, SquaringsInDoublePrecision) {
  expect_residues(44'501, Arithmetic::float64, 32 * kib);
  expect_residues(86'249, Arithmetic::float64, 2 * kib);
}

TEST(Simulated, SquaringsInFixedPoint) {
  expect_residues(44'501, Arithmetic::fixed_point, 32 * kib);
  expect_residues(86'249, Arithmetic::fixed_point, 2 * kib);
}

}  // namespace
}  // namespace lehmer::bignum::test
