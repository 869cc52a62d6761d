#pragma once

#include <optional>
#include <string_view>

#include "builder/source.hpp"
#include "builder/twiddles.hpp"
#include "opencl/runtime.hpp"

namespace lehmer::fft {

/// A pass with its tables on the device, which the kernels made from it share.
struct LoadedPass {
  LoadedPass(const Runtime& runtime, Pass arranged, const Twists& twists);

  Pass pass;
  std::size_t twist_count;
  cl::Buffer twiddle_buffer;
};

/// Which tiles a launch covers: `count` stripes of `length` tiles, whose starts are `pitch` apart.
struct Stripes {
  std::size_t count;
  std::size_t pitch = 1;
  std::size_t length = 1;
  std::size_t members = 1;  ///< With Hooks::selects_member, how many get these stripes.
  std::size_t rounds = 1;   ///< The grid's third axis, for a kernel function that takes turns between passes.
};

/// Where a launch goes, if not simply to the end of the runtime's queue.
struct Submission {
  const cl::CommandQueue* queue = nullptr;
  const std::vector<cl::Event>* wait_for = nullptr;
  cl::Event* done = nullptr;
};

/// A pass with hooks, ready to launch. It is compiled on first use. The runtime must outlive it.
class PassKernel {
 public:
  PassKernel(const Runtime& runtime, const std::string& name, LoadedPass loaded, const Hooks& hooks);
  /// Two passes in one kernel: see build_source().
  PassKernel(const Runtime& runtime, const std::string& name, LoadedPass columns, const Hooks& column_hooks,
             const LoadedPass& rows, const Hooks& row_hooks);

  [[nodiscard]] const Pass& pass() const { return loaded_.pass; }
  [[nodiscard]] const KernelSource& source() const { return source_; }

  [[nodiscard]] bool takes(std::string_view parameter) const {
    return index_of(parameter) < source_.parameters.size();
  }

  /// Sets one of the hooks' parameters, for this and later launches.
  template <typename T>
  PassKernel& set(std::string_view parameter, const T& value) {
    kernel().setArg(index_of(parameter), value);
    return *this;
  }

  PassKernel& set(std::string_view parameter, cl_mem memory) {
    kernel().setArg(index_of(parameter), sizeof(cl_mem), &memory);
    return *this;
  }

  PassKernel& set(std::string_view parameter, const std::vector<std::byte>& bytes) {
    kernel().setArg(index_of(parameter), bytes.size(), bytes.data());
    return *this;
  }

  /// Stripes that cover the first `sequences` sequences. On a CPU, many for each core even out their loads.
  [[nodiscard]] Stripes stripes(std::size_t sequences, std::size_t per_core = 16) const;
  void launch(const Stripes& stripes, const Submission& submission = {});
  /// Covers the first `sequences` sequences, a multiple of the duty's member_sequences.
  void launch(std::size_t sequences);
  void launch() { launch(pass().duty.sequences); }

 private:
  cl::Kernel& kernel();
  [[nodiscard]] cl_uint index_of(std::string_view parameter) const;

  const Runtime* runtime_;
  LoadedPass loaded_;
  cl::Buffer row_twiddles_;
  KernelSource source_;
  std::optional<cl::Kernel> kernel_;
};

}  // namespace lehmer::fft
