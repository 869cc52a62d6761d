// Lucas-Lehmer tests of two exponents in one batch, on the public transform alone, beside GMP and the
// fused squaring of lehmer::bignum. The weights of Crandall and Fagin make a cyclic convolution a
// product modulo 2^p - 1.
#include <cmath>
#include <complex>
#include <iostream>
#include <span>

#include <lehmer/bignum/fft_machine.hpp>
#include <lehmer/bignum/gmp_machine.hpp>
#include <lehmer/fft/plan.hpp>

namespace {

namespace fft = lehmer::fft;
namespace bignum = lehmer::bignum;
using Complex = std::complex<double>;

constexpr std::size_t length = 96;

// A residue modulo 2^p - 1, in words whose widths differ by at most one bit.
struct Residue {
  unsigned exponent;
  std::vector<long> words = std::vector<long>(length);

  [[nodiscard]] unsigned first_bit(std::size_t j) const { return (exponent * j + length - 1) / length; }
  [[nodiscard]] double weight(std::size_t j) const {
    return std::exp2(static_cast<double>(first_bit(j) * length - exponent * j) / length);
  }

  void weigh(std::span<Complex> points) const {
    for (std::size_t j = 0; j < length; ++j) points[j] = words[j] * weight(j);
  }

  void take_square_minus_two(std::span<const Complex> points) {
    for (std::size_t j = 0; j < length; ++j) words[j] = std::lround(points[j].real() / weight(j));
    long carry = -2;
    for (std::size_t j = 0; j < length; ++j) {
      const unsigned bits = first_bit(j + 1) - first_bit(j);
      const long sum = words[j] + carry;
      carry = (sum + (1L << (bits - 1))) >> bits;
      words[j] = sum - (carry << bits);
    }
    words[0] += carry;  // As 2^p is 1.
  }

  [[nodiscard]] mpz_class value() const {
    const mpz_class modulus = (mpz_class(1) << exponent) - 1;
    mpz_class sum = 0;
    for (std::size_t j = 0; j < length; ++j) sum += mpz_class(words[j]) << first_bit(j);
    return (sum % modulus + modulus) % modulus;
  }
};

mpz_class final_residue(bignum::Machine& machine) {
  constexpr bignum::Register s{};
  machine.set(s, 4, 0);
  machine.square(s, machine.exponent() - 2, 2);
  return machine.get(s);
}

}  // namespace

int main() {
  std::vector<Residue> residues{{1277}, {1279}};
  std::vector<Complex> points(residues.size() * length);
  const std::size_t bytes = points.size() * sizeof(Complex);
  const fft::Device device = fft::choose_device("auto");
  cl_context context = clCreateContext(nullptr, 1, &device.id, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device.id, 0, nullptr);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, nullptr);
  fft::Plan plan(
      queue,
      {.lengths = {length}, .batch = residues.size(), .forward_scale = 1.0 / length, .backward_scale = 1});
  const auto transform = [&](fft::Direction direction) {
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, bytes, points.data(), 0, nullptr, nullptr);
    plan.run(direction, buffer, buffer);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, points.data(), 0, nullptr, nullptr);
  };

  for (Residue& residue : residues) residue.words[0] = 4;
  for (unsigned step = 2; step < residues.back().exponent; ++step) {
    for (std::size_t i = 0; i < residues.size(); ++i) residues[i].weigh({&points[i * length], length});
    transform(fft::Direction::forward);
    for (Complex& point : points) point *= point * double{length};  // Squaring applied the scale twice.
    transform(fft::Direction::backward);
    for (std::size_t i = 0; i < residues.size(); ++i) {
      if (step < residues[i].exponent) residues[i].take_square_minus_two({&points[i * length], length});
    }
  }
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  for (const Residue& residue : residues) {
    const mpz_class value = residue.value();
    if (value != final_residue(*bignum::make_gmp_machine(residue.exponent))) return 1;
    if (value != final_residue(*bignum::make_fft_machine(residue.exponent, device))) return 1;
    std::cout << "2^" << residue.exponent << " - 1 is " << (value == 0 ? "prime" : "composite") << '\n';
  }
}
