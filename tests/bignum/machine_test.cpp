// The machine on the FFT against GMP, over the shapes and limits that devices bring.
#include <gtest/gtest.h>

#include <string>

#include <lehmer/bignum/gmp_machine.hpp>

#include "machine_checks.hpp"
#include "mersenne/lengths.hpp"
#include "schedule/device_machine.hpp"

namespace lehmer::bignum::test {
namespace {

using fft::Shape;

struct LengthCase {
  std::string name;
  std::size_t length;
  fft::Options limits;
  std::size_t passes = 2;
  double fewest_bits = 16;  ///< Per word, at the smaller of the two exponents tried.
};

void PrintTo(const LengthCase& tried, std::ostream* out) { *out << tried.length << " words"; }

class Lengths : public ::testing::TestWithParam<LengthCase> {};

TEST_P(Lengths, MatchGmpAtTheirSmallestAndLargestExponents) {
  const LengthCase& tried = GetParam();
  const fft::Device device = fft::choose_device("auto");
  const auto smallest = static_cast<std::uint64_t>(tried.fewest_bits * tried.length) + 1;
  for (const std::uint64_t exponent : {smallest, largest_safe_exponent(tried.length)}) {
    const auto machine = make_fft_machine(exponent, device, {.length = tried.length, .engine = tried.limits});
    ASSERT_EQ(machine->length(), tried.length);
    EXPECT_EQ(machine->plan().contains("middle"), tried.passes > 2) << machine->plan();
    expect_matches_gmp(*machine);
    expect_list_matches(*machine, 12);
    EXPECT_LT(machine->roundoff(), roundoff_limit);
  }
}

const std::vector<LengthCase> length_cases = {
    {"shortest", 64, {}, 2, 7.8},
    {"few_bits_per_word", 4096, {}, 2, 6},
    {"radices_3_and_5", 64 * 3 * 5 * 9, {}},
    {"radices_7_11_and_13", 64 * 7 * 11 * 13, {}},
    {"carries_over_three_words", 512 * kib, {}, 2, 6},
    {"four_lanes", 64 * 3 * 5 * 9, {.shape = Shape::cpu, .vector_bytes = 32}},
    {"four_lanes_in_parts", 384 * kib, {.shape = Shape::cpu, .vector_bytes = 32}},
    {"eight_lanes_in_odd_simd_blocks", 256 * 5 * 7 * 3, {.shape = Shape::cpu, .vector_bytes = 64}},
    {"eight_lanes_without_simd_blocks", 64 * 3 * 5 * 7, {.shape = Shape::cpu, .vector_bytes = 64}},
    {"cpu_middle_passes", 64 * kib, {.shape = Shape::cpu, .local_memory_bytes = 8 * kib}, 3},
    {"gpu_waiting",
     4096 * 3,
     {.shape = Shape::gpu, .local_memory_bytes = 32 * kib, .group_size = 256, .groups_may_wait = true}},
    {"gpu_not_waiting",
     4096 * 5,
     {.shape = Shape::gpu, .local_memory_bytes = 8 * kib, .group_size = 64, .groups_may_wait = false}},
    {"gpu_middle_passes",
     32 * kib,
     {.shape = Shape::gpu, .local_memory_bytes = 1 * kib, .group_size = 32, .groups_may_wait = false},
     3},
};

INSTANTIATE_TEST_SUITE_P(Machine, Lengths, ::testing::ValuesIn(length_cases),
                         [](const auto& tried) { return tried.param.name; });

TEST(Machine, OnGmpMatchesPlainDivision) {
  for (const std::uint32_t exponent : {3, 61, 64, 1277}) {
    expect_matches_gmp(*make_gmp_machine(exponent));
    expect_list_matches(*make_gmp_machine(exponent), 300);
  }
}

TEST(Machine, DoesLongListsAndEndsWithTheShiftsOfItsTwin) {
  const auto twin = make_gmp_machine(1277);
  expect_list_matches(*twin, 3000);
  for (const bool plain : {false, true}) {
    const auto machine = make_fft_machine(1277, fft::choose_device("auto"), {.plain = plain});
    expect_list_matches(*machine, 3000);
    for (unsigned i = 0; i < 10; ++i) EXPECT_EQ(machine->shift(Register{i}), twin->shift(Register{i}));
  }
}

TEST(Machine, StopsAtARegisterThatWasNeverWritten) {
  for (const auto& machine : {make_gmp_machine(1277), make_fft_machine(1277, fft::choose_device("auto"))}) {
    machine->set(x, 3, 5);
    const std::vector<Instruction> list = {instruction::Square{x}, instruction::Add{x, y},
                                           instruction::Square{x}};
    EXPECT_THROW(machine->execute(list), std::out_of_range);
    EXPECT_EQ(machine->get(x), 9);
  }
}

// Crosses the reports in which the host follows the checksums, and lets the shift visit many words.
TEST(Machine, MatchesGmpOverALongCall) {
  for (const std::size_t length : {0, 64}) {
    const auto machine = make_fft_machine(1277, fft::choose_device("auto"), {.length = length});
    expect_sequence_matches(*machine, 5000, 1276);
  }
}

// A safe length needs 64-bit carries only from some 20 million words. Words of 28 bits need them at once,
// and of 26 with a multiplier. They stay exact while their digits are small. Positive ones
// add up to more than 53 bits once they are multiplied.
void expect_wide_carries_match(const fft::Options& limits, bool plain, bool multiplies = false) {
  const std::uint32_t exponent = 64 * (multiplies ? 26 : 28) + 9;
  const FftOptions options{.length = 64, .plain = plain, .multiplies_in_carries = multiplies};
  const CarryStyle style(64, exponent, exponent, options);
  ASSERT_TRUE(style.general.is_wide && style.unmultiplied.is_wide != multiplies);
  const fft::Runtime runtime(fft::choose_device("auto"), limits);
  const SquaringPlan plan = rank_plans(1277, options, runtime.target()).front();
  const std::unique_ptr<Machine> machine = DeviceMachine::alone(exponent, runtime, plan, options);
  Samples samples(1);
  for (int round = 0; round < 20; ++round) {
    Words words(64);
    for (std::int32_t& word : words)
      word = static_cast<std::int32_t>(samples.random(21).get_si()) + (multiplies ? 1 : -1) * (1 << 20);
    const mpz_class value = WordLayout(exponent, 64).to_integer(words);
    machine->set(x, value, 0);
    // The carries of a step that is not the last are those that wait. One that subtracts has no multiplier.
    const std::uint8_t subtrahend = round % 2 * 2;
    machine->execute(std::vector<Instruction>{instruction::Square{x, 1, subtrahend},
                                              instruction::Scale{x, 27}, instruction::Scale{x, 5}});
    EXPECT_EQ(machine->get(x), modulo(27 * 5 * (value * value - subtrahend), exponent)) << machine->plan();
  }
}

TEST(Machine, MatchesGmpWithWideCarries) {
  for (const bool multiplies : {false, true})
    expect_wide_carries_match({.shape = Shape::cpu}, false, multiplies);
  for (const bool plain : {false, true}) expect_wide_carries_match(waiting_gpu, plain);
  expect_wide_carries_match(waiting_gpu, false, true);
}

TEST(Machine, MatchesGmpWithAShortLastStripe) {
  constexpr std::uint32_t exponent = 350'003;
  const fft::Runtime present(fft::choose_device("auto"),
                             {.shape = Shape::gpu, .local_memory_bytes = 8 * kib, .group_size = 64});
  fft::Target target = present.target();
  target.groups_may_wait = false;
  for (target.compute_units = 1; target.compute_units < 32; ++target.compute_units) {
    const fft::Runtime runtime = present.with_target(target);
    const SquaringPlan plan = rank_plans(exponent, {.length = 20 * kib}, target).front();
    const fft::SpectrumPasses spectrum(runtime, plan.choice);
    const Storage storage(runtime, spectrum);
    const KernelMaker maker(runtime, spectrum, storage, {plan.length(), exponent, exponent}, plan.schedule);
    if (spectrum.passes().front().tiles() % maker.stripe_length() == 0) continue;
    expect_list_matches(*DeviceMachine::alone(exponent, runtime, plan), 30);
    return;
  }
  FAIL() << "no number of units gave such a stripe";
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
