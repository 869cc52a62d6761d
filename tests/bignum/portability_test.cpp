// The squaring's kernels are plain OpenCL C 1.2, which a compiler for AMD's GPUs must take as well.
#include <gtest/gtest.h>

#include <cstdio>

#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum::test {
namespace {

bool compiles_for_amdgcn(const fft::KernelSource& source) {
  const std::string command =
      CLANG " -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=gfx906 -nogpulib -O1 -w " + source.flags +
      " -S -o /dev/null -";
  std::FILE* const compiler = popen(command.c_str(), "w");
  if (compiler == nullptr) return false;
  std::fputs(source.text.c_str(), compiler);
  return pclose(compiler) == 0;
}

TEST(Portability, TheSquaringCompilesForAmdgcn) {
  constexpr std::uint32_t exponent = 400'009;
  const fft::Runtime runtime = open_device(fft::choose_device("auto"), {.shape = fft::Shape::gpu,
                                                                        .local_memory_bytes = 32 * 1024,
                                                                        .group_size = 64,
                                                                        .groups_may_wait = false});
  if (runtime.target().compute_capability != 0) GTEST_SKIP() << "this device gets inline PTX";
  const fft::Design design = rank_designs(exponent, {.length = 4096 * 5}, runtime.target()).front();
  fft::Spectrum spectrum(runtime, design);
  const ColumnPass columns(runtime, spectrum, WordLayout(exponent, 2 * design.problem.points));

  EXPECT_TRUE(compiles_for_amdgcn(columns.source()));
  EXPECT_TRUE(compiles_for_amdgcn(spectrum.row_kernel(fft::Spectrum::Operation::square).source()));
}

}  // namespace
}  // namespace lehmer::bignum::test
