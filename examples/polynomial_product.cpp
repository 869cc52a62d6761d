// Expands (1 + x)^32 by squaring five times. Multiplying polynomials is convolving their coefficients.
#include <cmath>
#include <iostream>

#include <lehmer/fft/convolve.hpp>

int main() {
  std::vector<double> coefficients{1, 1};
  coefficients.resize(33);  // With room for the result, one cyclic plan serves every step.
  for (int step = 0; step < 5; ++step) {
    coefficients = lehmer::fft::convolve(coefficients, coefficients, lehmer::fft::Mode::cyclic);
    for (double& coefficient : coefficients) coefficient = std::round(coefficient);
  }
  for (const double coefficient : coefficients) std::cout << std::lround(coefficient) << ' ';
  std::cout << '\n';
  return coefficients[16] == 601'080'390 ? 0 : 1;
}
