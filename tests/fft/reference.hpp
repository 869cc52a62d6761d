// Independent answers: FFTW in long double for transforms, and direct sums for convolutions.
#pragma once

#include <cstdint>

#include <lehmer/fft/convolution.hpp>

#include "support/opencl.hpp"

namespace lehmer::test {

using Sizes = std::vector<std::size_t>;

std::size_t product(const Sizes& sizes);

/// Values that the precision holds exactly.
Points random_points(std::size_t count, bool complex, fft::Precision precision, std::uint64_t seed);

/// The relative L2 error.
double error_of(const Points& result, const Points& expected);

/// Complex and unscaled, for as many packed members as there are.
Points reference_transform(Points points, const Sizes& lengths, fft::Direction direction);
/// The same forward transform as FFTW does it in double precision.
Points fftw_in_double(const Points& points, const Sizes& lengths);

Points direct_sum(const Points& signals, const Points& kernel,
                  const fft::ConvolutionDescription& description);

}  // namespace lehmer::test
