#include <lehmer/bignum/multiplier.hpp>

int main() {
  lehmer::bignum::Multiplier multiplier(lehmer::fft::choose_device("auto"), {.least_bits = 0});
  return multiplier.multiply(193'707'721, 761'838'257'287) == (mpz_class(1) << 67) - 1 ? 0 : 1;
}
