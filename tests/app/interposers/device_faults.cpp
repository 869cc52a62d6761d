// Preloaded into the program, to make its OpenCL device misbehave.
//
//   FAULT=kind       one of the kinds in strike() below, "drop", "repeat" or "fail"
//   FAULT_AT=n       it strikes at the n-th launch
//   FAULT_LASTS=m    and at the m - 1 after it (default: once)
//   FAULT_SEED=s     chooses the buffer and the bits
//   FAULT_DEVICE=i   only on the i-th device of its platform (default: on any)
//   FAULT_KERNEL=k   only in the kernel of that name (default: in any)
//   FAULT_LARGEST_BUFFER=b   no buffer of more bytes can be made
//   HIDE_FP64=1      the device has no double precision, and refuses source that names it
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "support/next.hpp"

namespace {

long setting(const char* name, long usual) {
  const char* const text = std::getenv(name);
  return text == nullptr ? usual : std::strtol(text, nullptr, 10);
}

struct Buffer {
  cl_mem handle;
  std::size_t size;
  std::string kind;
};

// Only the transform's data is hidden from the host. Other writable buffers hold carries, checksums and
// flags.
std::string kind_of(cl_mem_flags flags) {
  return (flags & CL_MEM_READ_ONLY) != 0 ? "table" : (flags & CL_MEM_HOST_NO_ACCESS) != 0 ? "data" : "carry";
}

struct Injector {
  std::mutex mutex;
  std::string kind = std::getenv("FAULT") == nullptr ? "" : std::getenv("FAULT");
  long first = setting("FAULT_AT", 1);
  long count = setting("FAULT_LASTS", 1);
  std::mt19937_64 random{static_cast<unsigned long>(setting("FAULT_SEED", 1))};
  long launches = 0;
  std::map<cl_mem, Buffer> buffers;
  std::map<cl_kernel, std::map<cl_uint, cl_mem>> arguments;
};

// Never destroyed, because the program may release buffers while it exits.
Injector& injector = *new Injector;

bool is_on_faulty_device(cl_command_queue queue) {
  const long index = setting("FAULT_DEVICE", -1);
  if (index < 0) return true;
  cl_device_id device = nullptr;
  cl_platform_id platform = nullptr;
  std::array<cl_device_id, 8> devices{};
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
  clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(), nullptr);
  return devices.at(index) == device;
}

bool is_faulty(cl_kernel kernel) {
  const char* const wanted = std::getenv("FAULT_KERNEL");
  std::array<char, 64> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return wanted == nullptr || std::string(wanted) == name.data();
}

std::vector<Buffer> targets_of(cl_kernel kernel, const std::string& kind) {
  std::vector<Buffer> targets;
  for (const auto& [index, handle] : injector.arguments[kernel]) {
    const auto found = injector.buffers.find(handle);
    if (found != injector.buffers.end() && (kind == "zero" || kind == found->second.kind))
      targets.push_back(found->second);
  }
  return targets;
}

// Most of a buffer may be idle, so a lone bit, which is the hardest to notice, seldom has any effect.
void flip_bits(std::vector<unsigned char>& bytes) {
  constexpr std::array counts = {1, 64, 4096};
  for (int left = counts.at(injector.random() % counts.size()); left > 0; --left) {
    const std::size_t bit = injector.random() % (bytes.size() * CHAR_BIT);
    bytes[bit / CHAR_BIT] ^= 1U << (bit % CHAR_BIT);
  }
}

// "data", "carry" and "table" flip bits in such a buffer, and "zero" clears any whole buffer.
bool strike(cl_command_queue queue, cl_kernel kernel) {
  const std::vector<Buffer> targets = targets_of(kernel, injector.kind);
  if (targets.empty()) return false;
  const Buffer& buffer = targets[injector.random() % targets.size()];
  std::vector<unsigned char> bytes(buffer.size);
  if (injector.kind != "zero") {
    clEnqueueReadBuffer(queue, buffer.handle, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
    flip_bits(bytes);
  }
  return clEnqueueWriteBuffer(queue, buffer.handle, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr,
                              nullptr) == CL_SUCCESS;
}

// Returns the fault that the launch itself is to suffer, if any.
std::string fault_for(cl_command_queue queue, cl_kernel kernel) {
  const std::lock_guard lock(injector.mutex);
  if (!is_on_faulty_device(queue) || !is_faulty(kernel)) return "";
  if (++injector.launches < injector.first || injector.count == 0) return "";
  const std::string& kind = injector.kind;
  if (kind != "drop" && kind != "repeat" && kind != "fail" && !strike(queue, kernel)) return "";
  --injector.count;
  std::fprintf(stderr, "injected %s at launch %ld\n", kind.c_str(), injector.launches);
  return kind;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
  const bool fits = size <= static_cast<size_t>(setting("FAULT_LARGEST_BUFFER", LONG_MAX));
  cl_mem handle =
      NEXT(clCreateBuffer)(context, flags & ~CL_MEM_HOST_NO_ACCESS, fits ? size : 0, host, status);
  const std::lock_guard lock(injector.mutex);
  injector.buffers[handle] = {handle, size, kind_of(flags)};
  return handle;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed) {
  const cl_int status = NEXT(clGetDeviceInfo)(device, name, size, value, needed);
  if (setting("HIDE_FP64", 0) == 0 || name != CL_DEVICE_EXTENSIONS || value == nullptr) return status;
  if (char* const found = std::strstr(static_cast<char*>(value), "cl_khr_fp64")) *found = '_';
  return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* sizes, cl_int* status) {
  const bool is_refused =
      setting("HIDE_FP64", 0) != 0 && std::regex_search(texts[0], std::regex(R"(double\d*\b|fp64)"));
  return NEXT(clCreateProgramWithSource)(context, is_refused ? 0 : count, texts, sizes, status);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  const std::lock_guard lock(injector.mutex);
  const bool may_be_buffer = size == sizeof(cl_mem) && value != nullptr;
  injector.arguments[kernel][index] = may_be_buffer ? *static_cast<const cl_mem*>(value) : nullptr;
  return NEXT(clSetKernelArg)(kernel, index, size, value);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = NEXT(clCreateKernel)(program, name, status);
  const std::lock_guard lock(injector.mutex);
  injector.arguments.erase(kernel);  // An old kernel may have had this address.
  return kernel;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                              const cl_event* wait_list, cl_event* event) {
  static const auto launch = NEXT(clEnqueueNDRangeKernel);
  const std::string fault = fault_for(queue, kernel);
  if (fault == "fail") return CL_OUT_OF_RESOURCES;
  if (fault == "drop") return clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
  if (fault == "repeat") launch(queue, kernel, dimensions, offset, global, local, waits, wait_list, nullptr);
  return launch(queue, kernel, dimensions, offset, global, local, waits, wait_list, event);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
