// Runs a plan on seeded data between guard zones, and expects the reference's answer.
#pragma once

#include "reference.hpp"

namespace lehmer::test {

/// Both directions. `offset` counts scalars, and must be even unless the data is planar or real.
void check_transform(const fft::Description& description, const fft::Options& options,
                     std::size_t offset = 64);

void check_convolution(const fft::ConvolutionDescription& description, const fft::Options& options,
                       std::size_t offset = 64);

}  // namespace lehmer::test
