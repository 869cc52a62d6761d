// The machine on the FFT against GMP, over the shapes and limits that devices bring.
#include <gtest/gtest.h>

#include <array>
#include <iostream>
#include <string>

#include <lehmer/bignum/gmp_machine.hpp>

#include "samples.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum::test {
namespace {

using fft::Shape;

constexpr Register x{0};
constexpr Register y{7};
constexpr Factor factor{3};
constexpr std::size_t kib = 1024;

// Values are not printed: they may have millions of digits.
void expect_steps_match(Machine& machine, const mpz_class& value, const mpz_class& other,
                        std::uint32_t shift) {
  const std::uint32_t p = machine.exponent();
  machine.set(x, value, shift);
  machine.copy(y, x);
  mpz_class expected = modulo(value, p);
  EXPECT_TRUE(machine.get(y) == expected) << "a copy";

  machine.square(x, 1, 0);
  expected = modulo(expected * expected, p);
  EXPECT_TRUE(machine.get(x) == expected) << "a square";
  machine.square(x, 3, 2);
  for (int step = 0; step < 3; ++step) expected = modulo(expected * expected - 2, p);
  EXPECT_TRUE(machine.get(x) == expected) << "Lucas-Lehmer steps";
  EXPECT_EQ(machine.shift(x), 16ULL * shift % p);

  machine.set(x, other, p / 3);
  machine.prepare(factor, x);
  machine.multiply(y, factor);
  EXPECT_TRUE(machine.get(y) == modulo(value * other, p)) << "a product";
}

void expect_matches_gmp(Machine& machine) {
  const std::uint32_t p = machine.exponent();
  Samples samples(p);
  const std::array<std::uint32_t, 4> shifts = {p / 2, 0, 1, p - 1};
  std::size_t index = 0;
  for (const mpz_class& value : samples.residues(p)) {
    SCOPED_TRACE("exponent " + std::to_string(p) + ", value " + std::to_string(index) + ", " +
                 machine.plan());
    expect_steps_match(machine, value, samples.random(p), shifts[index++ % shifts.size()]);
  }
}

// A driver need not run the group that another waits for. The machine must then go on without waiting.
void expect_matches_gmp_after_any_stall(Machine& machine) {
  try {
    expect_matches_gmp(machine);
  } catch (const CheckFailure& failure) {
    ASSERT_EQ(failure.kind(), CheckFailure::Kind::stall) << failure.what();
    std::cout << "stalled, and went on as: " << machine.plan() << '\n';
    expect_matches_gmp(machine);
  }
}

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
    expect_matches_gmp_after_any_stall(*machine);
    EXPECT_LT(machine->roundoff(), roundoff_limit);
  }
}

const std::vector<Case> cases = {
    {"shortest", 64, {}, 2, 7.8},
    {"few_bits_per_word", 4096, {}, 2, 6},
    {"radices_3_and_5", 64 * 3 * 5 * 9, {}},
    {"radices_7_11_and_13", 64 * 7 * 11 * 13, {}},
    {"carries_over_three_words", 512 * kib, {}, 2, 6},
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
  const auto machine = make_fft_machine(1277, fft::choose_device("auto"));
  machine->set(x, 4, 1276);
  machine->square(x, 5000, 2);
  mpz_class expected = 4;
  for (int step = 0; step < 5000; ++step) expected = modulo(expected * expected - 2, 1277);
  EXPECT_EQ(machine->get(x), expected);
}

// A safe length needs 64-bit carries only from some 20 million words. Words of 28 bits need them at once,
// and stay exact while their digits are small.
TEST(Machine, MatchesGmpWithWideCarries) {
  constexpr std::uint32_t exponent = 64 * 28 + 9;
  fft::Runtime runtime = open_device(fft::choose_device("auto"), {});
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

TEST(Machine, ReportsRoundoffAndStaysUsable) {
  const auto exponent = static_cast<std::uint32_t>(largest_safe_exponent(4096));
  const auto machine = make_fft_machine(exponent, fft::choose_device("auto"));
  // With every digit at its largest, the terms of the convolution add up where they usually cancel.
  const WordLayout layout(exponent, machine->length());
  machine->set(x, layout.to_integer(Words(layout.length(), (1 << (layout.small_bits() - 1)) - 1)), 0);
  EXPECT_THROW(machine->square(x, 1, 0), CheckFailure);
  expect_matches_gmp(*machine);
}

}  // namespace
}  // namespace lehmer::bignum::test
