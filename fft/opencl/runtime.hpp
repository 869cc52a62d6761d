#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <lehmer/fft/options.hpp>

#include "opencl/bindings.hpp"
#include "planner/target.hpp"

namespace lehmer::fft {

/// A queue, and what is known about its device.
class Runtime {
 public:
  Runtime(cl::CommandQueue queue, const Options& options);

  [[nodiscard]] const cl::CommandQueue& queue() const { return queue_; }
  [[nodiscard]] const Target& target() const { return target_; }

  [[nodiscard]] cl::Kernel build(const std::string& name, const std::string& source,
                                 const std::string& flags) const;

  /// Throws Error, naming both sizes, if the device allows no buffer that large.
  [[nodiscard]] cl::Buffer allocate(std::size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE,
                                    void* contents = nullptr) const;

  template <typename T>
  [[nodiscard]] cl::Buffer upload(std::vector<T> table) const {
    if (table.empty()) table.resize(1);  // OpenCL has no empty buffers.
    return allocate(table.size() * sizeof(T), CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, table.data());
  }

 private:
  [[nodiscard]] Target survey(const Options& options) const;
  [[nodiscard]] bool can_use_local_memory(std::size_t bytes) const;

  cl::CommandQueue queue_;
  cl::Context context_;
  cl::Device device_;
  std::filesystem::path cache_folder_;
  Target target_;
};

}  // namespace lehmer::fft
