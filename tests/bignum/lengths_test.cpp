// The choice of length, for devices that need not be present.
#include "squaring/lengths.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>

#include "planner/occupancy.hpp"

namespace lehmer::bignum::test {
namespace {

using fft::Shape;

constexpr std::size_t kib = 1024;

const std::map<std::string, fft::Target> targets = {
    {"large_gpu",
     {.warp = 32,
      .group_size = 1024,
      .local_bytes = 226 * kib,
      .compute_units = 132,
      .compute_capability = 90,
      .groups_may_wait = true}},
    {"desktop_gpu",
     {.warp = 32,
      .group_size = 1024,
      .local_bytes = 98 * kib,
      .compute_units = 28,
      .compute_capability = 86,
      .groups_may_wait = true}},
    {"gpu_with_groups_of_256", {.warp = 32, .group_size = 256, .local_bytes = 32 * kib, .compute_units = 40}},
    {"gpu_with_groups_of_64", {.warp = 32, .group_size = 64, .local_bytes = 32 * kib, .compute_units = 8}},
    {"cpu", {.shape = Shape::cpu, .lanes = 8, .local_bytes = 512 * kib, .compute_units = 2}},
};

std::size_t length_for(std::uint32_t exponent, const FftOptions& options, const fft::Target& target) {
  return 2 * rank_designs(exponent, options, target).front().problem.points;
}

class Targets : public ::testing::TestWithParam<std::string> {};

TEST_P(Targets, GetASafeAndShortPlanForEveryExponent) {
  const fft::Target& target = targets.at(GetParam());
  std::vector<std::uint32_t> exponents = {1'000'000, 136'279'841, 1'200'000'000, max_exponent};
  for (double p = min_fft_exponent; p < max_exponent; p *= 1.9)
    exponents.push_back(static_cast<std::uint32_t>(p));
  for (const std::uint32_t exponent : exponents) {
    SCOPED_TRACE("exponent " + std::to_string(exponent));
    const fft::Design design = rank_designs(exponent, {}, target).front();
    const std::size_t length = 2 * design.problem.points;
    EXPECT_GE(largest_safe_exponent(length), exponent);
    EXPECT_TRUE(exponent < 1'000'000 || 100 * length <= 108 * shortest_safe_length(exponent)) << length;
    const std::vector<fft::Pass> passes = arrange_passes(design, target);
    EXPECT_TRUE(!design.in_lockstep ||
                (target.groups_may_wait &&
                 fft::Demand(passes.front(), passes.back()).local_bytes <= target.local_bytes));
    for (const fft::Pass& pass : passes) {
      EXPECT_LE(pass.local_bytes(), target.local_bytes);
      EXPECT_LE(pass.scheme.group_size, target.group_size);
    }
  }
}

TEST_P(Targets, HonourAMinimumAndStepUp) {
  const fft::Target& target = targets.at(GetParam());
  EXPECT_EQ(length_for(6'972'593, {.length = 512 * kib}, target), 512 * kib);
  const std::size_t usual = length_for(6'972'593, {}, target);
  EXPECT_GT(length_for(6'972'593, {.longer_than = usual}, target), usual);
  EXPECT_GT(length_for(6'972'593, {.length = usual, .longer_than = usual}, target), usual);
}

INSTANTIATE_TEST_SUITE_P(Lengths, Targets,
                         ::testing::Values("large_gpu", "desktop_gpu", "gpu_with_groups_of_256",
                                           "gpu_with_groups_of_64", "cpu"),
                         [](const auto& name) { return name.param; });

TEST(Lockstep, IsChosenWhereGroupsMayWaitUnlessThePlanMustBePlain) {
  for (const std::uint32_t exponent : {216'091U, 136'279'841U}) {
    EXPECT_TRUE(rank_designs(exponent, {}, targets.at("large_gpu")).front().in_lockstep);
    EXPECT_FALSE(rank_designs(exponent, {.plain = true}, targets.at("large_gpu")).front().in_lockstep);
  }
}

TEST(ShortestSafeLength, IsSafeAndTight) {
  for (const std::uint32_t exponent : {min_fft_exponent, 86'243U, 136'279'841U, max_exponent}) {
    std::size_t length = shortest_safe_length(exponent);
    EXPECT_LT(largest_safe_exponent(length - 1 - length / 1000), exponent);
    while (length % 7 == 0 || length % 11 == 0) ++length;  // These radices have lower limits.
    EXPECT_GE(largest_safe_exponent(length), exponent);
  }
}

TEST(Requests, OutOfReachAreRefused) {
  EXPECT_NO_THROW(validate_fft_request(max_exponent, 0));
  EXPECT_THROW(validate_fft_request(max_exponent + 1, 0), std::invalid_argument);
  EXPECT_THROW(validate_fft_request(min_fft_exponent - 1, 0), std::invalid_argument);
  EXPECT_THROW(validate_fft_request(136'279'841, 4096 * kib), std::invalid_argument);
  EXPECT_THROW(validate_fft_request(1277, 4096), std::invalid_argument);
}

}  // namespace
}  // namespace lehmer::bignum::test
