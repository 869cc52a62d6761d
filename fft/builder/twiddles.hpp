// The tables that a pass reads its twiddles from.
#pragma once

#include <complex>
#include <vector>

#include "planner/pass.hpp"

namespace lehmer::fft {

/// Sequences with twist number n have point h multiplied by exp(-2 pi i k h / order), where k is
/// evaluate(frequency, n). Consecutive sequences count through the twists, and start again after `count`.
struct Twists {
  Axes frequency;
  std::size_t count = 1;
  std::size_t order = 1;
};

/// For each stage, power and block, the twiddle of an untwisted sequence. Then for each twist, stage and
/// power, the factor that the twist adds. They share a table, as each buffer slows a launch.
std::vector<std::complex<double>> twiddle_table(const Pass& pass, const Twists& twists);

}  // namespace lehmer::fft
