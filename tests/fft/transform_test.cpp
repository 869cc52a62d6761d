// Chosen transforms on the real device. The sweep covers the combinations.
#include <gtest/gtest.h>

#include <numbers>
#include <random>
#include <set>

#include "checks.hpp"
#include "engine/planner.hpp"
#include "support/cross_compiler.hpp"

namespace lehmer::test {
namespace {

using fft::Format;
using enum fft::Shape;

constexpr std::size_t kib = 1024;

TEST(Transform, EveryFactorInTheCpuShape) {
  check_transform({.lengths = {2 * 3 * 5 * 7 * 11 * 13}, .batch = 2}, limits(cpu, 32 * kib));
}

TEST(Transform, EveryFactorInGroupsOf64) {
  check_transform({.lengths = {2 * 3 * 5 * 7 * 11 * 13}, .batch = 2}, limits(gpu, 16 * kib, 64));
}

TEST(Transform, ALongOneWithScalesInGroupsOf256) {
  constexpr std::size_t length = 3 << 16;
  check_transform({.lengths = {length}, .forward_scale = 1.0 / length}, limits(gpu, 32 * kib, 256));
}

TEST(Transform, APrimeLength) { check_transform({.lengths = {149}, .batch = 3}, limits(gpu, 32 * kib, 64)); }

TEST(Transform, TheLargestButterflies) {
  check_transform({.lengths = {17 * 19 * 23}}, limits(cpu, 32 * kib));
  check_transform({.lengths = {23, 19}, .batch = 70}, limits(gpu, 32 * kib, 64));
  check_transform({.lengths = {47}, .batch = 70}, limits(gpu, 32 * kib, 64));
}

void check_planes(const fft::Description& description, const fft::Options& options, long launches) {
  const std::string passes = fft::Plan(queue()(), description, options).to_string();
  EXPECT_EQ(std::ranges::count(passes, '('), launches) << passes;
  check_transform(description, options);
}

TEST(Transform, SmallPlanesInOnePass) {
  check_planes({.lengths = {32, 20}, .batch = 101, .forward_scale = 0.5}, limits(gpu, 32 * kib, 64), 1);
  check_planes({.lengths = {6, 10}, .batch = 101, .in_place = false}, limits(cpu, 32 * kib), 1);
}

TEST(Transform, TwoPassesInOneLaunch) {
  fft::Options options = limits(gpu, 16 * kib, 64);
  options.groups_may_wait = true;
  const fft::Description description{.lengths = {1080}, .forward_scale = 0.5};
  const std::string passes = fft::Plan(queue()(), description, options).to_string();
  ASSERT_TRUE(passes.starts_with("fused_passes")) << passes;
  check_transform(description, options);
  check_transform({.lengths = {4480}, .precision = fft::Precision::float32, .signal = {Format::real}},
                  options);
}

TEST(Transform, RealRowsToPlanesInSinglePrecision) {
  check_transform({.lengths = {96},
                   .batch = 11,
                   .precision = fft::Precision::float32,
                   .signal = {Format::real},
                   .spectrum = {Format::planar},
                   .in_place = false},
                  limits(cpu));
}

TEST(Convolution, RealCyclicInTheCpuShape) {
  check_convolution({.lengths = {1440}, .batch = 3}, limits(cpu, 16 * kib));
}

TEST(Convolution, RealCyclicInGroupsOf64) {
  check_convolution({.lengths = {1456}, .batch = 2}, limits(gpu, 4 * kib, 64));
}

TEST(Convolution, RealCyclicInOneTile) {
  check_convolution({.lengths = {660}, .batch = 3}, limits(gpu, 32 * kib, 256));
}

// A few impulses have a spectrum that is quick to sum, however long it is. This takes 8 GiB.
TEST(Transform, DISABLED_VeryLongOnes) {
  for (const std::size_t length : {1 << 22, 1 << 24, 1 << 27, 10'080'000, 16'777'259}) {
    std::mt19937_64 random(length);
    const cl::Buffer data(queue().getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                          length * sizeof(cl_double2));
    queue().enqueueFillBuffer(data, cl_double2{}, 0, length * sizeof(cl_double2));
    std::set<std::size_t> impulses;
    while (impulses.size() < 50) impulses.insert(random() % length);
    for (const std::size_t j : impulses)
      queue().enqueueFillBuffer(data, 1.0, j * sizeof(cl_double2), sizeof(double));
    fft::Plan(queue()(), {{length}}).forward(data());

    Points result, expected(1000);
    for (auto& sum : expected) {
      const std::size_t k = random() % length;
      std::complex<double> point;
      queue().enqueueReadBuffer(data, CL_TRUE, k * sizeof point, sizeof point, &point);
      result.emplace_back(point);
      for (const std::size_t j : impulses)
        sum += std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (j * k % length) / length);
    }
    EXPECT_LT(error_of(result, expected), 1e-15) << length;
  }
}

// Sizes at which other libraries have gone wrong. They run under Oclgrind, which compiles far sooner.
TEST(Simulated, TransformsWhereFeaturesMeet) {
  const fft::Options small = limits(gpu, 2 * kib, 64);
  check_transform({.lengths = {1}, .batch = 3, .forward_scale = 2}, small);
  check_transform({.lengths = {3146}}, small);
  check_transform({.lengths = {17}, .batch = 9}, small);
  check_transform({.lengths = {53, 6, 5}, .signal = {Format::planar}, .spectrum = {Format::planar}}, small);
  check_transform({.lengths = {512},
                   .batch = 4,
                   .signal = {.strides = {5}, .distance = 1},
                   .spectrum = {.strides = {5}, .distance = 1}},
                  small);
  check_transform({.lengths = {4},
                   .batch = 4,
                   .signal = {Format::real, {4}, 1},
                   .spectrum = {.strides = {4}, .distance = 1},
                   .in_place = false},
                  small);
  check_planes({.lengths = {7, 6, 3}, .batch = 2, .spectrum = {Format::planar}, .in_place = false}, small, 2);
  check_transform({.lengths = {1024, 2}, .signal = {Format::real}}, small);
  check_transform({.lengths = {298}, .signal = {Format::real}, .in_place = false}, small, 3);
  check_transform({.lengths = {40, 6}, .signal = {Format::real}, .transposed = true}, small);
  check_transform({.lengths = {4}, .batch = 2, .spectrum = {.strides = {3}, .distance = 2}}, small);
}

// Only a batch that fills the device is worth copying. Its last tile is partial.
TEST(Simulated, APrimeIsCopiedFlatWhereItsLinesAdjoin) {
  const std::size_t units = queue().getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  const fft::Description description{
      .lengths = {19}, .batch = 256 * units + 6, .spectrum = {.distance = 21}, .in_place = false};
  const fft::Options options = limits(gpu, 16 * kib, 64);
  EXPECT_TRUE(fft::Plan(queue()(), description, options).source().contains("#define FLAT 1"));
  check_transform(description, options);
}

TEST(Simulated, ConvolutionsWhereFeaturesMeet) {
  const fft::Options small = limits(gpu, 2 * kib, 64);
  check_convolution({.lengths = {449}, .batch = 3}, small);
  check_convolution({.lengths = {39, 39}, .kernel_lengths = {5, 4}, .mode = fft::Mode::same}, small, 3);
  check_convolution({.lengths = {3, 200},
                     .kernel_lengths = {2, 9},
                     .batch = 2,
                     .mode = fft::Mode::full,
                     .complex = true,
                     .correlate = true},
                    small);
  check_convolution({.lengths = {64}, .mode = fft::Mode::negacyclic}, small);
  check_convolution(
      {.lengths = {4, 5, 1, 3}, .kernel_lengths = {2, 5, 2, 3}, .correlate = true, .axes = {0, 1, 3}}, small);
}

// Each pass is a program of its own.
void expect_portable(const std::string& sources, const std::string& flags = "") {
  ASSERT_FALSE(sources.empty());
  for (std::size_t start = 0; start != std::string::npos;) {
    const std::size_t next = sources.find("// Kernel ", start + 1);
    EXPECT_TRUE(compiles_for_amdgcn(sources.substr(start, next - start), "gfx906", flags));
    start = next;
  }
}

TEST(Portability, PlansCompileForAmdgcn) {
  const fft::Options options = limits(gpu, 32 * kib, 16);  // Groups below a warp get no inline PTX.
  const fft::Plan single(queue()(),
                         {.lengths = {2310}, .precision = fft::Precision::float32, .signal = {Format::real}},
                         options);
  // Without the extension, any use of double is an error.
  expect_portable(single.source(), "-Xclang -cl-ext=-cl_khr_fp64");
  expect_portable(fft::Plan(queue()(), {{149}}, options).source());
  expect_portable(fft::Convolution(queue()(), {{1040}}, options).source());
}

TEST(NextFastLength, IsSmoothAndClose) {
  EXPECT_EQ(fft::next_fast_length(0), 1);
  EXPECT_EQ(fft::next_fast_length(4096), 4096);
  for (std::size_t length = 2; length < fft::max_points; length += 1 + length / 50) {
    const std::size_t fast = fft::next_fast_length(length);
    EXPECT_TRUE(fft::is_smooth(fast) && fast % 2 == 0 && fast >= length && fast <= length * 9 / 8 + 2)
        << length;
    EXPECT_EQ(fft::next_fast_length(fast), fast);
  }
}

}  // namespace
}  // namespace lehmer::test
