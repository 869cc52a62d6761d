#include "jobs/arguments.hpp"

#include <lehmer/fft/plan.hpp>

namespace lehmer::fft {

void check_size(std::size_t length, std::size_t batch) {
  if (length == 0 || batch == 0) throw std::invalid_argument("the length and the batch must be at least 1");
  if (length > max_points / batch) {
    throw std::invalid_argument("the length times the batch must be at most " + std::to_string(max_points));
  }
  if (is_smooth(length)) return;
  std::size_t next = length;
  while (!is_smooth(next)) ++next;
  throw std::invalid_argument("the length " + std::to_string(length) +
                              " has a prime factor above 13; the next good length is " +
                              std::to_string(next));
}

cl::CommandQueue retain_queue(cl_command_queue queue) {
  if (queue == nullptr) throw std::invalid_argument("the command queue is null");
  return cl::CommandQueue(queue, true);
}

cl::Buffer retain_buffer(cl_mem buffer, std::size_t bytes) {
  if (buffer == nullptr) throw std::invalid_argument("the buffer is null");
  cl::Buffer retained(buffer, true);
  const std::size_t size = retained.getInfo<CL_MEM_SIZE>();
  if (size < bytes) {
    throw std::invalid_argument("the buffer holds " + std::to_string(size) + " bytes, but the plan needs " +
                                std::to_string(bytes));
  }
  return retained;
}

Design require(const std::optional<Design>& design) {
  if (!design) throw std::invalid_argument("no plan of this length fits the device's limits");
  return *design;
}

}  // namespace lehmer::fft
