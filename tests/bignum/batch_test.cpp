// Members of a batch against GMP, each on its own thread and out of step with the others.
#include <future>
#include <latch>

#include <lehmer/bignum/batch.hpp>

#include "launch_log.hpp"
#include "machine_checks.hpp"
#include "mersenne/lengths.hpp"
#include "schedule/kernels.hpp"

namespace lehmer::bignum::test {
namespace {

using fft::Shape;

struct BatchCase {
  std::string name;
  std::vector<std::uint32_t> exponents;
  fft::Options limits;
  std::uint64_t steps;
  std::string kernel;  ///< That does most steps.
};

void PrintTo(const BatchCase& tried, std::ostream* out) { *out << tried.exponents.size() << " members"; }

class Members : public ::testing::TestWithParam<BatchCase> {};

TEST_P(Members, MatchGmp) {
  const BatchCase& tried = GetParam();
  const fft::Device device = fft::choose_device("auto");
  Batch batch(device, Batch::length_for(tried.exponents.front()), tried.exponents.size(), tried.limits);
  take_launched_kernels();
  std::latch together(static_cast<std::ptrdiff_t>(tried.exponents.size()));
  std::vector<std::future<void>> threads;
  for (const std::uint32_t exponent : tried.exponents) {
    const std::uint64_t steps = tried.steps + 7 * threads.size();
    threads.push_back(std::async(std::launch::async, [&, steps, machine = batch.join(exponent)] {
      EXPECT_NO_THROW(expect_matches_gmp(*machine));
      together.arrive_and_wait();
      expect_sequence_matches(*machine, steps, machine->exponent() - steps);
      expect_list_matches(*machine, 40);
    }));
  }
  for (std::future<void>& thread : threads) thread.get();
  EXPECT_TRUE(take_launched_kernels().contains(tried.kernel));
}

const fft::Options cpu{.shape = Shape::cpu};
const fft::Options small_gpu{
    .shape = Shape::gpu, .local_memory_bytes = 32 * kib, .group_size = 64, .groups_may_wait = false};

const std::vector<BatchCase> batch_cases = {
    {"shortest", {500, 521, 1277, 1279, 1455}, {}, 480, "group_per_number"},
    {"short", {76'001, 80'021, 86'243, 86'327}, {}, 2500, "group_per_number"},
    {"four_lanes", {4423, 4441, 5003}, {.shape = Shape::cpu, .vector_bytes = 32}, 300, "group_per_number"},
    {"longer", {400'009, 400'031, 410'009}, cpu, 40, "group_per_number"},
    {"too_few_for_a_core_each", {3'000'017, 3'000'029, 3'000'047}, cpu, 50, "deferred_carries"},
    {"gpu_short", {22'151, 23'209, 43'721}, small_gpu, 250, "group_per_number"},
    {"gpu_not_waiting", {400'009, 400'031, 410'009}, small_gpu, 40, "deferred_carries"},
    {"gpu_waiting", {400'009, 400'031, 410'009}, waiting_gpu, 40, "fused_steps"},
};

INSTANTIATE_TEST_SUITE_P(Batch, Members, ::testing::ValuesIn(batch_cases),
                         [](const auto& tried) { return tried.param.name; });

TEST(Batch, AMemberFailsAlone) {
  constexpr std::uint32_t exponent = 86'327;
  Batch batch(fft::choose_device("auto"), Batch::length_for(exponent), 2);
  const auto failing = batch.join(exponent), sound = batch.join(86'243);
  auto other = std::async(std::launch::async,
                          [&] { expect_sequence_matches(*sound, 3000, sound->exponent() - 3000); });
  do {
    failing->set(x, worst_case(exponent, failing->length()), 0);
    EXPECT_THROW(failing->square(x, 100, 0), CheckFailure);
  } while (other.wait_for(std::chrono::seconds(0)) != std::future_status::ready);
  other.get();
  expect_matches_gmp(*failing);
}

TEST(Batch, TakesMoreMembersThanItsSizeButNoOtherLength) {
  const fft::Device device = fft::choose_device("auto");
  Batch batch(device, 64, 1);
  std::vector<std::unique_ptr<Machine>> members(Batch::useful_size(64, device) + 1);
  for (auto& member : members) member = batch.join(1277);
  for (auto& member : members) expect_sequence_matches(*member, 20, member->exponent() - 20);
  EXPECT_THROW(std::ignore = batch.join(9689), std::invalid_argument);
}

// Near 24 million words, only a length's larger exponents need wide carries.
TEST(Batch, CarriesSuitEveryExponentOfItsLength) {
  unsigned narrow_members_of_wide_batches = 0;
  for (std::uint32_t exponent = min_fft_exponent; exponent < max_exponent; exponent += exponent / 197) {
    const std::size_t length = Batch::length_for(exponent);
    const CarryStyle own(length, exponent, exponent), shared = batch_carry_style(length, fft::float64_format);
    EXPECT_GE(shared.general.is_wide, own.general.is_wide) << exponent;
    EXPECT_GE(shared.general.absorbing_words, own.general.absorbing_words) << exponent;
    narrow_members_of_wide_batches += shared.general.is_wide != own.general.is_wide ? 1 : 0;
  }
  EXPECT_GT(narrow_members_of_wide_batches, 0);
}

TEST(Batch, LengthsAreSafeAndNearTheShortest) {
  for (std::uint32_t exponent = min_fft_exponent; exponent < max_exponent; exponent += exponent / 97) {
    const std::size_t length = Batch::length_for(exponent);
    EXPECT_LE(exponent, largest_safe_exponent(length));
    if (length > longest_coarse_length) {
      EXPECT_LE(length, 1.13 * shortest_safe_length(exponent)) << exponent;
    }
  }
}

}  // namespace
}  // namespace lehmer::bignum::test
