// Takes the hum out of several channels at once, with a kernel that is prepared once, on our own queue.
#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>

#include <lehmer/fft/convolution.hpp>

namespace fft = lehmer::fft;

int main() {
  constexpr std::size_t samples = 240, channels = 4, hum_period = 20;
  std::vector<float> signals(samples * channels);
  for (std::size_t i = 0; i < signals.size(); ++i) {
    const std::size_t level = i / samples;
    signals[i] = level + std::sin(2 * std::numbers::pi * i / hum_period);
  }
  std::vector<float> average(hum_period, 1.0F / hum_period);
  const fft::ConvolutionDescription description{.lengths = {samples},
                                                .kernel_lengths = {hum_period},
                                                .batch = channels,
                                                .mode = fft::Mode::valid,
                                                .precision = fft::Precision::float32};
  const std::size_t kept = fft::result_lengths(description).front();
  std::vector<float> results(kept * channels);

  const fft::Device device = fft::choose_device("auto", fft::list_devices(description.precision));
  cl_context context = clCreateContext(nullptr, 1, &device.id, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device.id, 0, nullptr);
  const auto upload = [&](std::vector<float>& values) {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float), values.data(),
                          nullptr);
  };
  cl_mem input = upload(signals), kernel = upload(average), output = upload(results);

  fft::Convolution filter(queue, description);
  filter.set_kernel(kernel);
  filter.apply(input, output);
  clEnqueueReadBuffer(queue, output, CL_TRUE, 0, results.size() * sizeof(float), results.data(), 0, nullptr,
                      nullptr);

  for (cl_mem buffer : {input, kernel, output}) clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);

  float hum = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::size_t level = i / kept;
    hum = std::max(hum, std::abs(results[i] - level));
  }
  std::cout << "The hum went from 1 to " << hum << '\n';
  return hum < 1e-5 ? 0 : 1;
}
