// Batched cyclic convolution of real sequences in double precision.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <lehmer/fft/device.hpp>
#include <lehmer/fft/options.hpp>

namespace lehmer::fft {

struct ConvolutionDescription {
  std::size_t length = 1;  ///< Its prime factors must be 2, 3, 5, 7, 11 or 13.
  std::size_t batch = 1;
};

/// Replaces each of `batch` consecutive sequences x by y[k] = sum of x[j] * kernel[(k - j) mod length].
/// Queue, threads and errors are as for Plan.
class Convolution {
 public:
  Convolution(cl_command_queue queue, const ConvolutionDescription& description, const Options& options = {});
  Convolution(Convolution&& other) noexcept;
  Convolution& operator=(Convolution&& other) noexcept;
  ~Convolution();

  /// Transforms `length` doubles once, for any number of apply() calls. The buffer is not changed.
  void set_kernel(cl_mem kernel);
  void apply(cl_mem signals);
  /// Convolves each sequence with itself.
  void square(cl_mem signals);

  [[nodiscard]] std::string to_string() const;
  [[nodiscard]] std::string source() const;

 private:
  class Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace lehmer::fft
