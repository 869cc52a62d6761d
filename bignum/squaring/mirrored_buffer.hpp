#pragma once

#include <span>

#include "opencl/runtime.hpp"

namespace lehmer::bignum {

/// A buffer on the device with a twin in pinned host memory. Transfers between the two are only enqueued,
/// whereas one from or to ordinary memory may block until the device is idle.
template <typename T>
class MirroredBuffer {
 public:
  MirroredBuffer(const fft::Runtime& runtime, std::size_t count, cl_mem_flags flags = CL_MEM_READ_WRITE)
      : queue_(runtime.queue()),
        device_(runtime.allocate(count * sizeof(T), flags)),
        pinned_(runtime.allocate(count * sizeof(T), CL_MEM_ALLOC_HOST_PTR)),
        host_(static_cast<T*>(queue_.enqueueMapBuffer(pinned_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                                      count * sizeof(T))),
              count) {}
  MirroredBuffer(const MirroredBuffer&) = delete;
  MirroredBuffer& operator=(const MirroredBuffer&) = delete;

  ~MirroredBuffer() {
    // The C calls do not throw, and after a driver reset there is nothing to do about a failure.
    clEnqueueUnmapMemObject(queue_(), pinned_(), host_.data(), 0, nullptr, nullptr);
    clFinish(queue_());
  }

  [[nodiscard]] const cl::Buffer& on_device() const { return device_; }
  [[nodiscard]] std::span<T> on_host() const { return host_; }

  void send(std::size_t first, std::size_t count) const {
    queue_.enqueueWriteBuffer(device_, CL_FALSE, first * sizeof(T), count * sizeof(T), &host_[first]);
  }

  void fetch(std::size_t first, std::size_t count, cl::Event* arrival = nullptr) const {
    queue_.enqueueReadBuffer(device_, CL_FALSE, first * sizeof(T), count * sizeof(T), &host_[first], nullptr,
                             arrival);
  }

 private:
  cl::CommandQueue queue_;
  cl::Buffer device_, pinned_;
  std::span<T> host_;
};

}  // namespace lehmer::bignum
