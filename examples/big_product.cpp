// Multiplies two integers of over two million bits each, exactly.
#include <iostream>

#include <lehmer/bignum/multiplier.hpp>

int main() {
  mpz_class power;
  mpz_ui_pow_ui(power.get_mpz_t(), 3, 1'400'000);

  lehmer::bignum::Multiplier multiplier;
  const mpz_class product = multiplier.multiply(power + 1, power - 1);
  std::cout << "(3^1400000 + 1)(3^1400000 - 1) has " << mpz_sizeinbase(product.get_mpz_t(), 2) << " bits\n";
  return product == power * power - 1 ? 0 : 1;
}
