// Batched one-dimensional complex transforms in double precision.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include <lehmer/fft/device.hpp>
#include <lehmer/fft/options.hpp>

namespace lehmer::fft {

/// The most points that a plan takes, over its whole batch.
inline constexpr std::size_t max_points = std::size_t{1} << 30;

struct Description {
  std::size_t length = 1;  ///< Its prime factors must be 2, 3, 5, 7, 11 or 13.
  std::size_t batch = 1;
  double forward_scale = 1;
  double backward_scale = 1;
};

/// Transforms a buffer of `batch` consecutive sequences of interleaved complex doubles in place.
/// Forward is X[k] = scale * sum of x[j] exp(-2 pi i jk / length); backward has the other sign.
///
/// Work is enqueued on the in-order queue given here, which the plan retains. One thread at a time.
/// Bad arguments throw std::invalid_argument before anything is written, and OpenCL failures throw Error.
class Plan {
 public:
  Plan(cl_command_queue queue, const Description& description, const Options& options = {});
  Plan(Plan&& other) noexcept;
  Plan& operator=(Plan&& other) noexcept;
  ~Plan();

  void forward(cl_mem data);
  void backward(cl_mem data);

  /// One line that names the passes.
  [[nodiscard]] std::string to_string() const;
  /// The OpenCL C of each pass in turn.
  [[nodiscard]] std::string source() const;

 private:
  class Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace lehmer::fft
