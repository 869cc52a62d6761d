// The transform of an impulse is flat.
#include <array>
#include <complex>

#include <lehmer/fft/plan.hpp>

int main() {
  const lehmer::fft::Device device = lehmer::fft::choose_device("auto");
  cl_context context = clCreateContext(nullptr, 1, &device.id, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device.id, 0, nullptr);
  std::array<std::complex<double>, 16> data = {2};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, data.data(), nullptr);
  lehmer::fft::Plan(queue, {.lengths = {data.size()}}).forward(buffer);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data.data(), 0, nullptr, nullptr);
  return std::abs(data.back() - 2.0) < 1e-12 ? 0 : 1;
}
