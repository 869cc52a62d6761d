// What P-1 factoring asks of a machine: multipliers in the carries, and correlations along its factors.
#include <gtest/gtest.h>

#include <lehmer/bignum/gmp_machine.hpp>
#include <lehmer/bignum/mersenne.hpp>

#include "mersenne/lengths.hpp"
#include "schedule/arithmetic.hpp"
#include "schedule/kernels.hpp"
#include "support/cross_compiler.hpp"
#include "targets.hpp"

namespace lehmer::bignum::test {
namespace {

using namespace instruction;

struct CorrelatorCase {
  std::string name;
  std::uint32_t exponent;
  Correlator correlator;
  std::optional<fft::Shape> shape;
  Arithmetic arithmetic;

  [[nodiscard]] FftOptions options() const {
    return {.engine = {.shape = shape},
            .arithmetic = arithmetic,
            .multiplies_in_carries = true,
            .correlator = correlator};
  }
};

void PrintTo(const CorrelatorCase& tried, std::ostream* out) { *out << tried.name; }

class Correlating : public ::testing::TestWithParam<CorrelatorCase> {
 protected:
  static constexpr Register x{0};

  // A random factor, by way of a product that saves it.
  mpz_class fill(Machine& machine, Factor factor) {
    const mpz_class value = random_.get_z_bits(machine.exponent() - 1);
    machine.set(x, value, 0);
    machine.execute(std::vector<Instruction>{Prepare{factor, x}, Multiply{x, factor}});
    EXPECT_EQ(machine.get(x), reduce(value * value, machine.exponent()));
    return value;
  }

  void check_sums(Machine& machine, std::size_t degree, const Correlate& ranges) {
    const Correlator& correlator = GetParam().correlator;
    std::vector<mpz_class> taps(degree + 1), ring(correlator.terms);
    for (std::size_t index = 0; index <= degree; ++index) taps[index] = fill(machine, correlator.tap(index));
    for (std::size_t index = ranges.terms.first; index < ranges.terms.first + ranges.terms.count; ++index)
      ring[index % ring.size()] = fill(machine, correlator.term(index));
    machine.execute(std::vector<Instruction>{PrepareFilter{degree}, ranges});
    for (std::size_t index = ranges.sums.first; index < ranges.sums.first + ranges.sums.count; ++index) {
      mpz_class expected = 0;
      for (std::size_t j = 0; j <= 2 * degree; ++j)
        expected += taps[j < degree ? degree - j : j - degree] * ring[(index + j) % ring.size()];
      machine.set(x, taps[0], 0);
      machine.multiply(x, correlator.term(index));
      ASSERT_EQ(machine.get(x), reduce(expected * taps[0], machine.exponent())) << "sum " << index;
    }
  }

  void check_multipliers(Machine& machine) {
    mpz_class expected = random_.get_z_bits(machine.exponent() - 1);
    machine.set(x, expected, 77);
    std::vector<Instruction> instructions;
    for (const std::uint8_t constant : {3, 27, 2, 1, 200, 27}) {
      const std::uint64_t times = instructions.size() % 3 + 1;
      instructions.insert(instructions.end(), {Square{x, times}, Scale{x, constant}});
      for (std::uint64_t done = 0; done < times; ++done)
        expected = reduce(expected * expected, machine.exponent());
      expected = reduce(constant * expected, machine.exponent());
    }
    machine.execute(instructions);
    EXPECT_EQ(machine.get(x), expected);
  }

 private:
  gmp_randclass random_{gmp_randinit_default};
};

TEST_P(Correlating, GivesTheDirectSums) {
  const CorrelatorCase& tried = GetParam();
  const auto [terms, degree] = tried.correlator;
  for (const auto& machine :
       {make_gmp_machine(tried.exponent, tried.correlator),
        make_fft_machine(tried.exponent, fft::choose_device("auto"), tried.options())}) {
    EXPECT_THROW(machine->execute(std::vector<Instruction>{Correlate{{0, 1}, {0, 1}}}), std::out_of_range);
    check_sums(*machine, degree, {{5, terms}, {5, terms - 2 * degree}});
    check_sums(*machine, 1, {{terms - 1, 3}, {terms - 3, 5}});  // The other terms are stale.
    check_multipliers(*machine);
    EXPECT_THROW(machine->execute(std::vector<Instruction>{PrepareFilter{degree + 1}}), std::out_of_range);
  }
}

// The exponents are near the limits of their lengths.
INSTANTIATE_TEST_SUITE_P(
    Shapes, Correlating,
    ::testing::Values(CorrelatorCase{"own_shape", 20'400, {56, 24}, std::nullopt, Arithmetic::float64},
                      CorrelatorCase{
                          "gpu_fixed", 23'000, {56, 24}, fft::Shape::gpu, Arithmetic::fixed_point}),
    [](const auto& tried) { return tried.param.name; });

TEST(Correlator, KernelsCompileForGpus) {
  for (const char* const name : {"large_gpu", "gpu_with_groups_of_256"}) {
    const fft::Target& target = targets.at(name);
    const fft::Runtime runtime = fft::Runtime(fft::choose_device("auto"), {}).with_target(target);
    const FftOptions options{.plain = true, .multiplies_in_carries = true, .correlator = {768, 240}};
    const SquaringPlan plan = rank_plans(200'003, options, target).at(0);
    const fft::SpectrumPasses spectrum(runtime, plan.choice);
    Storage storage(runtime, spectrum);
    const TermStore& terms = storage.keep_terms(spectrum, options.correlator);
    const KernelMaker maker(runtime, spectrum, storage, {plan.length(), 200'003, 200'003, options},
                            plan.schedule);
    for (const fft::PassKernel& kernel :
         {terms.along_terms(), maker.rows(false), maker.kernel_of(plan.schedule, true)}) {
      EXPECT_TRUE(target.compute_capability != 0 ? lehmer::test::compiles_for_nvidia(kernel.source().text)
                                                 : lehmer::test::compiles_for_amdgcn(kernel.source().text));
    }
  }
}

}  // namespace
}  // namespace lehmer::bignum::test
