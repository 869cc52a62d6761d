#include "launch_log.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "engine/opencl.hpp"
#include "support/next.hpp"

namespace {

std::mutex log_mutex;
std::set<std::string> launched;
std::set<std::size_t> read_sizes;
std::atomic<bool> next_report_says_stalled = false;
std::vector<std::chrono::nanoseconds> launch_times;

}  // namespace

std::set<std::string> lehmer::bignum::test::take_launched_kernels() {
  const std::scoped_lock lock(log_mutex);
  return std::exchange(launched, {});
}

std::set<std::size_t> lehmer::bignum::test::take_read_sizes() {
  const std::scoped_lock lock(log_mutex);
  return std::exchange(read_sizes, {});
}

void lehmer::bignum::test::fake_a_stall() { next_report_says_stalled = true; }

void lehmer::bignum::test::fake_launch_times(std::vector<std::chrono::nanoseconds> times) {
  launch_times = std::move(times);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value,
                               size_t* needed) {
  const cl_int status = NEXT(clGetEventProfilingInfo)(event, name, size, value, needed);
  if (launch_times.empty()) return status;
  const bool is_end = name == CL_PROFILING_COMMAND_END;
  *static_cast<cl_ulong*>(value) = is_end ? launch_times.front().count() : 0;
  if (is_end) std::ranges::rotate(launch_times, launch_times.begin() + 1);
  return status;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
  static const cl_uint one = 1;
  if (next_report_says_stalled.exchange(false)) pattern = &one;
  return NEXT(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size, waits, wait_list,
                                   event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void* host, cl_uint waits, const cl_event* wait_list, cl_event* event) {
  {
    const std::scoped_lock lock(log_mutex);
    read_sizes.insert(size);
  }
  return NEXT(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, host, waits, wait_list, event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                              const cl_event* wait_list, cl_event* event) {
  const std::string symbol = cl::Kernel(kernel, true).getInfo<CL_KERNEL_FUNCTION_NAME>();
  {
    const std::scoped_lock lock(log_mutex);
    launched.insert(symbol.substr(symbol.find('_') + 1));
  }
  if (!launch_times.empty()) return clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  return NEXT(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, wait_list,
                                      event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
