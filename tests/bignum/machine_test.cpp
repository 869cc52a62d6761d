// The machine on the FFT against GMP, over the shapes and limits that devices bring.
#include <gtest/gtest.h>

#include <string>

#include <lehmer/bignum/gmp_machine.hpp>

#include "machine_checks.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum::test {
namespace {

using fft::Shape;

constexpr std::size_t kib = 1024;

struct Case {
  std::string name;
  std::size_t length;
  fft::Options limits;
  std::size_t least_passes = 2;
  double fewest_bits = 16;  ///< Per word, at the smaller of the two exponents tried.
};

void PrintTo(const Case& tried, std::ostream* out) { *out << tried.length << " words"; }

class Lengths : public ::testing::TestWithParam<Case> {};

TEST_P(Lengths, MatchGmpAtTheirSmallestAndLargestExponents) {
  const Case& tried = GetParam();
  const fft::Device device = fft::choose_device("auto");
  const auto smallest = static_cast<std::uint64_t>(tried.fewest_bits * tried.length) + 1;
  for (const std::uint64_t exponent : {smallest, largest_safe_exponent(tried.length)}) {
    const auto machine = make_fft_machine(exponent, device, {.length = tried.length, .engine = tried.limits});
    ASSERT_EQ(machine->length(), tried.length);
    EXPECT_GE(rank_designs(exponent, {.length = tried.length}, open_device(device, tried.limits).target())
                  .front()
                  .schemes.size(),
              tried.least_passes);
    expect_matches_gmp(*machine);
    EXPECT_LT(machine->roundoff(), roundoff_limit);
  }
}

const std::vector<Case> cases = {
    {"shortest", 64, {}, 2, 7.8},
    {"few_bits_per_word", 4096, {}, 2, 6},
    {"radices_3_and_5", 64 * 3 * 5 * 9, {}},
    {"radices_7_11_and_13", 64 * 7 * 11 * 13, {}},
    {"carries_over_three_words", 512 * kib, {}, 2, 6},
    {"four_lanes", 64 * 3 * 5 * 9, {.shape = Shape::cpu, .vector_bytes = 32}},
    {"four_lanes_in_parts", 384 * kib, {.shape = Shape::cpu, .vector_bytes = 32}},
    {"eight_lanes_in_odd_bands", 256 * 5 * 7 * 3, {.shape = Shape::cpu, .vector_bytes = 64}},
    {"eight_lanes_without_bands", 64 * 3 * 5 * 7, {.shape = Shape::cpu, .vector_bytes = 64}},
    {"cpu_middle_passes", 64 * kib, {.shape = Shape::cpu, .local_memory_bytes = 8 * kib}, 3},
    {"gpu_waiting",
     4096 * 3,
     {.shape = Shape::gpu, .local_memory_bytes = 32 * kib, .group_size = 256, .groups_may_wait = true}},
    {"gpu_not_waiting",
     4096 * 5,
     {.shape = Shape::gpu, .local_memory_bytes = 32 * kib, .group_size = 64, .groups_may_wait = false}},
    {"gpu_middle_passes",
     32 * kib,
     {.shape = Shape::gpu, .local_memory_bytes = 2 * kib, .group_size = 64, .groups_may_wait = false},
     3},
};

INSTANTIATE_TEST_SUITE_P(Machine, Lengths, ::testing::ValuesIn(cases),
                         [](const auto& tried) { return tried.param.name; });

TEST(Machine, OnGmpMatchesPlainDivision) {
  for (const std::uint32_t exponent : {3, 61, 64, 1277}) expect_matches_gmp(*make_gmp_machine(exponent));
}

// Crosses the reports in which the host follows the checksums, and lets the shift visit many words.
TEST(Machine, MatchesGmpOverALongCall) {
  for (const std::size_t length : {0, 64}) {
    const auto machine = make_fft_machine(1277, fft::choose_device("auto"), {.length = length});
    expect_sequence_matches(*machine, 5000, 1276);
  }
}

// A safe length needs 64-bit carries only from some 20 million words. Words of 28 bits need them at once,
// and stay exact while their digits are small.
void expect_wide_carries_match(Shape shape) {
  constexpr std::uint32_t exponent = 64 * 28 + 9;
  fft::Runtime runtime = open_device(fft::choose_device("auto"), {.shape = shape});
  const fft::Design design = rank_designs(1277, {.length = 64}, runtime.target()).front();
  TransformMachine machine(exponent, std::move(runtime), design);
  Samples samples(1);
  for (int round = 0; round < 20; ++round) {
    Words words(64);
    for (std::int32_t& word : words)
      word = static_cast<std::int32_t>(samples.random(21).get_si()) - (1 << 20);
    const mpz_class value = WordLayout(exponent, 64).to_integer(words);
    machine.set(x, value, 0);
    machine.square(x, 1, 2);
    EXPECT_EQ(machine.get(x), modulo(value * value - 2, exponent));
  }
}

TEST(Machine, MatchesGmpWithWideCarries) {
  expect_wide_carries_match(Shape::gpu);
  expect_wide_carries_match(Shape::cpu);
}

TEST(Machine, ReportsRoundoffAndStaysUsable) {
  const auto exponent = static_cast<std::uint32_t>(largest_safe_exponent(4096));
  const auto machine = make_fft_machine(exponent, fft::choose_device("auto"), {.length = 4096});
  machine->set(x, worst_case(exponent, machine->length()), 0);
  EXPECT_THROW(machine->square(x, 1, 0), CheckFailure);
  expect_matches_gmp(*machine);
}

}  // namespace
}  // namespace lehmer::bignum::test
