// Buffers in the formats that the C interfaces take.
#pragma once

#include <gtest/gtest.h>

#include "fft/reference.hpp"

namespace lehmer::test {

inline Points random_signal(std::size_t size, bool complex = true) {
  return random_points(size, complex, fft::Precision::float32, size);
}

inline Points forward(const Points& points, const Sizes& lengths) {
  return reference_transform(points, lengths, fft::Direction::forward);
}

inline Points backward(const Points& points, const Sizes& lengths) {
  return reference_transform(points, lengths, fft::Direction::backward);
}

inline Points scaled(Points points, long double scale) {
  for (auto& point : points) point *= scale;
  return points;
}

template <typename Real>
cl::Buffer upload_interleaved(const Points& points) {
  return upload(std::vector<std::complex<Real>>(points.begin(), points.end()));
}

template <typename Real>
Points download_interleaved(const cl::Buffer& buffer) {
  const auto values = download<std::complex<Real>>(buffer);
  return {values.begin(), values.end()};
}

/// The real parts and the imaginary parts.
template <typename Real>
std::vector<cl::Buffer> upload_planar(const Points& points) {
  std::vector<Real> real;
  std::vector<Real> imaginary;
  for (const auto& point : points) {
    real.push_back(static_cast<Real>(point.real()));
    imaginary.push_back(static_cast<Real>(point.imag()));
  }
  return {upload(real), upload(imaginary)};
}

template <typename Real>
Points download_planar(const std::vector<cl::Buffer>& planes) {
  const std::vector<Real> real = download<Real>(planes[0]);
  const std::vector<Real> imaginary = download<Real>(planes[1]);
  Points points(real.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {real[i], imaginary[i]};
  return points;
}

class OnDevice : public ::testing::Test {
 protected:
  /// Expects the work that `enqueue` puts behind an event to wait for it. Then waits for the work's own
  /// event.
  template <typename Enqueue>
  void expect_gated(const cl::Buffer& output, Enqueue enqueue) const {
    const std::vector<char> before = download<char>(output);
    const cl::CommandQueue unordered = another_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl::UserEvent gate(context_);
    cl::Event done;
    enqueue(unordered(), &gate(), &done());
    unordered.flush();
    EXPECT_TRUE(download<char>(output) == before);
    gate.setStatus(CL_COMPLETE);
    done.wait();
  }

  cl::CommandQueue queue_ = queue();
  cl::Context context_ = queue_.getInfo<CL_QUEUE_CONTEXT>();
};

}  // namespace lehmer::test
