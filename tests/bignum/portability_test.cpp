// The squaring's kernels are plain OpenCL C 1.2, which a compiler for AMD's GPUs must take as well.
#include <gtest/gtest.h>

#include "batch/launcher.hpp"
#include "planner/shared_kernel.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"
#include "support/amdgcn.hpp"

namespace lehmer::bignum::test {
namespace {

const fft::Options small_gpu{
    .shape = fft::Shape::gpu, .local_memory_bytes = 32 * 1024, .group_size = 64, .groups_may_wait = false};

TEST(Portability, TheSquaringCompilesForAmdgcn) {
  constexpr std::uint32_t exponent = 400'009;
  const fft::Runtime runtime = open_device(fft::choose_device("auto"), small_gpu);
  if (runtime.target().compute_capability != 0) GTEST_SKIP() << "this device gets inline PTX";
  const fft::Design design = rank_designs(exponent, {.length = 4096 * 5}, runtime.target()).front();
  fft::Spectrum spectrum(runtime, design);
  const ColumnPass columns(runtime, spectrum, CarryStyle(WordLayout(exponent, 2 * design.problem.points)),
                           false);

  EXPECT_TRUE(lehmer::test::compiles_for_amdgcn(columns.source().text));
  EXPECT_TRUE(lehmer::test::compiles_for_amdgcn(
      spectrum.kernels(fft::Spectrum::Operation::square).front().source().text));
}

TEST(Portability, TheResidentSquaringCompilesForAmdgcn) {
  const fft::Runtime runtime = open_device(fft::choose_device("auto"), small_gpu);
  if (runtime.target().compute_capability != 0) GTEST_SKIP() << "this device gets inline PTX";
  const auto design = choose_resident_design(squaring_problem(2048, 8, runtime.target()), runtime.target());
  Launcher launcher(runtime, design.value(), CarryStyle(WordLayout(23'209, 2048)), true);
  EXPECT_TRUE(lehmer::test::compiles_for_amdgcn(launcher.resident_kernel().source().text));
}

}  // namespace
}  // namespace lehmer::bignum::test
