// Times products of random integers, host to host, beside GMP's. Usage: product_bench [BITS[xBITS]...]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>

#include <lehmer/bignum/multiplier.hpp>

#include "samples.hpp"

namespace {

template <typename Multiply>
double median_milliseconds(Multiply multiply) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times;
  const auto end = Clock::now() + std::chrono::milliseconds(500);
  while (times.size() < 5 || Clock::now() < end) {
    const auto start = Clock::now();
    const mpz_class product = multiply();
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> sizes(argv + 1, argv + argc);
  if (sizes.empty()) sizes = {"2e6", "1e7", "1e8"};
  lehmer::bignum::Multiplier multiplier;
  lehmer::bignum::test::Samples samples(1);
  for (const std::string& size : sizes) {
    const auto a_bits = static_cast<std::size_t>(std::stod(size));
    const auto b_bits = static_cast<std::size_t>(std::stod(size.substr(size.find('x') + 1)));
    const mpz_class a = samples.random(a_bits);
    const mpz_class b = samples.random(b_bits);
    if (multiplier.multiply(a, b) != a * b) return std::puts("the product is wrong"), 1;
    const double ours = median_milliseconds([&] { return multiplier.multiply(a, b); });
    const double gmp = median_milliseconds([&] { return mpz_class(a * b); });
    std::printf("%zu x %zu bits: %.2f ms, GMP %.2f ms, %.1f times as fast, %zu retries\n", a_bits, b_bits,
                ours, gmp, gmp / ours, multiplier.retries());
  }
}
