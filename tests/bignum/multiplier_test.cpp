#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include <lehmer/bignum/multiplier.hpp>

#include "products/device_product.hpp"
#include "samples.hpp"

namespace lehmer::bignum::test {
namespace {

class Products : public ::testing::Test {
 protected:
  Multiplier multiplier_{fft::choose_device("auto"), {.least_bits = 0}};
  Samples samples_{1};
};

unsigned usual_digit_bits(std::size_t total_bits) {
  return DeviceProduct({fft::choose_device("auto"), {}}).usual_digit_bits(total_bits);
}

// These all fit the shortest transform, up to its last digit.
TEST_F(Products, MatchGmpForEverySizeAndSign) {
  const std::size_t most_bits = 254 * usual_digit_bits(1) + 10;
  for (std::size_t total = 2; total <= most_bits; total += total + 200 < most_bits ? 97 : 1) {
    const std::size_t a_bits = 1 + samples_.random(20).get_ui() % (total - 1);
    const mpz_class a = total % 3 == 0 ? modulus_of(a_bits) : samples_.runs(a_bits);
    const mpz_class b = total % 2 == 0 ? samples_.runs(total - a_bits) : -samples_.random(total - a_bits);
    ASSERT_EQ(multiplier_.multiply(a, b), a * b) << total;
    const mpz_class c = -samples_.random(total / 2);
    ASSERT_EQ(multiplier_.square(c), c * c) << total;
  }
  EXPECT_EQ(multiplier_.multiply(0, 5), 0);
  EXPECT_EQ(multiplier_.retries(), 0);
}

TEST_F(Products, OfMillionsOfBitsMatchGmpAtTheFirstTry) {
  for (const mpz_class& a : {samples_.random(2'000'000), samples_.runs(2'000'000), modulus_of(2'000'000)}) {
    const mpz_class b = samples_.random(2'000'000);
    EXPECT_TRUE(multiplier_.multiply(a, b) == a * b);
    EXPECT_TRUE(multiplier_.square(a) == a * a);
  }
  EXPECT_EQ(multiplier_.retries(), 0);
}

// Each leaves its limbs and terms in the memory that the next one uses.
TEST_F(Products, OfAlternatingSizesMatchGmp) {
  for (const std::size_t a_bits : {2'000'000, 1000, 3'999'936, 4000, 64, 2'100'000}) {
    const std::size_t b_bits = a_bits > 4000 ? 4'000'000 - a_bits : 300;
    const mpz_class a = samples_.random(a_bits), b = modulus_of(b_bits);
    EXPECT_TRUE(multiplier_.multiply(a, b) == a * b) << a_bits;
  }
  EXPECT_EQ(multiplier_.retries(), 0);
}

TEST_F(Products, MatchGmpWithVectorsOfEitherWidth) {
  for (const std::size_t vector_bytes : {32, 64}) {
    const fft::Options engine{.shape = fft::Shape::cpu, .vector_bytes = vector_bytes};
    Multiplier multiplier(fft::choose_device("auto"), {.least_bits = 0, .engine = engine});
    const mpz_class a = samples_.random(150'001), b = samples_.random(64'000);
    EXPECT_TRUE(multiplier.multiply(a, b) == a * b) << vector_bytes;
    EXPECT_EQ(multiplier.retries(), 0);
  }
}

TEST_F(Products, OfTheWorstOperandsAreRetriedWithSmallerDigits) {
  constexpr std::size_t bits = 2'000'000;
  const unsigned digit_bits = usual_digit_bits(2 * bits);
  const mpz_class ones = modulus_of(bits / digit_bits * digit_bits) / modulus_of(digit_bits);
  const mpz_class worst = ones * modulus_of(digit_bits - 1);  // Every digit is the largest there is.
  EXPECT_TRUE(multiplier_.square(worst) == worst * worst);
  EXPECT_GT(multiplier_.retries(), 0);
}

template <typename Term>
std::vector<Term> direct_convolution(const std::vector<Term>& a, const std::vector<Term>& b) {
  std::vector<Term> sums(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) sums[i + j] += a[i] * b[j];
  }
  return sums;
}

TEST_F(Products, ConvolveIntegersExactly) {
  for (unsigned bits = 1; bits <= 28; ++bits) {
    std::vector<std::int64_t> a(1 + bits % 5 * 9);
    std::vector<std::int64_t> b(31);
    for (auto* const terms : {&a, &b}) {
      for (std::int64_t& term : *terms) term = samples_.random(bits + 1).get_si() - (1L << bits);
    }
    EXPECT_EQ(multiplier_.convolve(a, b), direct_convolution(a, b)) << bits;
    a.assign(31, 1 - (1L << bits));
    b.assign(31, (1L << bits) - 1);
    EXPECT_EQ(multiplier_.convolve(a, b), direct_convolution(a, b)) << bits;
  }
  const std::vector<mpz_class> a = {samples_.random(300), -samples_.runs(200), 0, -1};
  const std::vector<mpz_class> b = {0, -modulus_of(128), samples_.random(64), 0};
  EXPECT_EQ(multiplier_.convolve(a, b), direct_convolution(a, b));
}

TEST_F(Products, ConvolveModuloAnyInteger) {
  using Terms = std::vector<std::uint64_t>;
  for (unsigned bits = 1; bits <= 63; ++bits) {
    const std::uint64_t modulus = bits % 2 == 1 ? (1UL << bits) - 1 : samples_.random(bits).get_ui() | 2U;
    Terms a(1 + bits % 7 * 2, modulus - 1), b(15, modulus - 1);
    if (bits % 3 == 1) std::ranges::generate(a, [&] { return samples_.random(64).get_ui(); });
    Terms expected;
    for (const mpz_class& sum : direct_convolution<mpz_class>({a.begin(), a.end()}, {b.begin(), b.end()}))
      expected.push_back(mpz_fdiv_ui(sum.get_mpz_t(), modulus));
    EXPECT_EQ(multiplier_.convolve(a, b, modulus), expected) << modulus;
  }
  for (const std::uint64_t modulus : {0UL, 1UL << 63U})
    EXPECT_THROW(std::ignore = multiplier_.convolve(Terms{1}, Terms{1}, modulus), std::invalid_argument);
}

TEST_F(Products, MatchGmpInTheGpuShape) {
  const fft::Options engine{.shape = fft::Shape::gpu, .local_memory_bytes = 16384, .group_size = 32};
  Multiplier multiplier(fft::choose_device("auto"), {.least_bits = 0, .engine = engine});
  const mpz_class a = samples_.random(9000), b = samples_.runs(2000);
  EXPECT_EQ(multiplier.multiply(a, b), a * b);
  EXPECT_EQ(multiplier.retries(), 0);
}

TEST_F(Products, MatchGmpInFixedPoint) {
  Multiplier multiplier(fft::choose_device("auto"), {.least_bits = 0, .arithmetic = Arithmetic::fixed_point});
  const mpz_class a = samples_.random(200'000), b = samples_.random(200'000);
  EXPECT_TRUE(multiplier.multiply(a, b) == a * b);
  EXPECT_TRUE(multiplier.square(a) == a * a);
  EXPECT_EQ(multiplier.retries(), 0);
  const mpz_class regular = modulus_of(200'000) / 3;  // Its spectrum passes the full scale.
  EXPECT_TRUE(multiplier.square(regular) == regular * regular);
  EXPECT_GT(multiplier.retries(), 0);
}

TEST_F(Products, ConvolutionRefusesATermThatOverflows) {
  using Terms = std::vector<std::int64_t>;
  const Terms lowest = {std::numeric_limits<std::int64_t>::min()};
  EXPECT_EQ(multiplier_.convolve(lowest, Terms{1}), lowest);
  EXPECT_THROW(std::ignore = multiplier_.convolve(lowest, Terms{-1}), std::overflow_error);
  EXPECT_TRUE(multiplier_.convolve(lowest, Terms{}).empty());
}

}  // namespace
}  // namespace lehmer::bignum::test
