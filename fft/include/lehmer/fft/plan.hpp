// Fourier transforms of any length in one to three dimensions. docs/library.md is the manual.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lehmer/fft/data.hpp>
#include <lehmer/fft/error.hpp>
#include <lehmer/fft/options.hpp>

namespace lehmer::fft {

/// Forward is X[k] = scale * sum of x[j] exp(-2 pi i jk / n), from the signal to the spectrum.
/// Backward has the other sign, and goes from the spectrum to the signal.
enum class Direction { forward, backward };

enum class Format {
  interleaved,  ///< An element is a real part followed by an imaginary part.
  planar,       ///< An element is one number in each of two buffers.
  real,         ///< Signals only. The spectrum then holds lengths[0] / 2 + 1 points along axis 0.
};

/// OpenCL C that reads or writes each element in place of the plan. With T for float or double:
///
///     T2 load(global void *buffer, uint offset, global void *data)
///     void store(global void *buffer, uint offset, global void *data, T2 value)
///
/// Real data has T for T2. Planar data has two buffers, and is stored as two values of type T.
struct Callback {
  std::string name;  ///< Of the function. Empty means no callback.
  std::string source;
  std::size_t local_bytes = 0;  ///< If not 0, a last parameter `local void *` points to this many.

  bool operator==(const Callback&) const = default;
};

/// Point (x, y, z) of member b is element x * strides[0] + y * strides[1] + z * strides[2] + b * distance.
struct Layout {
  Format format = Format::interleaved;
  /// Empty means packed, except that real rows in place are padded to the size of the spectrum's.
  std::vector<std::size_t> strides = {};
  /// By default, a member starts where the one before it ends.
  std::optional<std::size_t> distance = {};
  Callback load = {};   ///< For when this side is the input,
  Callback store = {};  ///< and for when it is the output.

  bool operator==(const Layout&) const = default;
};

struct Description {
  std::vector<std::size_t> lengths;  ///< Of the signal, along one to three axes. Axis 0 varies fastest.
  std::size_t batch = 1;
  Precision precision = Precision::float64;
  Layout signal = {};
  Layout spectrum = {};
  bool in_place = true;     ///< Out of place, the input is left unchanged.
  bool transposed = false;  ///< In two dimensions: the spectrum's layout has its axes swapped.
  double forward_scale = 1;
  double backward_scale = 1;

  bool operator==(const Description&) const = default;
};

/// The least length from `length` up that runs at full speed, as real and as complex data.
std::size_t next_fast_length(std::size_t length);

/// Bad arguments throw std::invalid_argument before anything is written, and OpenCL failures throw Error.
/// Several threads may use one plan at once.
class Plan {
 public:
  /// Retains the queue.
  Plan(cl_command_queue queue, const Description& description, const Options& options = {});
  Plan(Plan&& other) noexcept;
  Plan& operator=(Plan&& other) noexcept;
  ~Plan();

  /// Does now what the first call in this direction would: checks its output layout and builds its kernels.
  void compile(Direction direction);

  /// A plan in place takes the same buffer twice.
  void run(Direction direction, const Buffer& input, const Buffer& output, const Launch& launch = {});

  void forward(const Buffer& data, const Launch& launch = {}) { run(Direction::forward, data, data, launch); }
  void backward(const Buffer& data, const Launch& launch = {}) {
    run(Direction::backward, data, data, launch);
  }
  void forward(const Buffer& signal, const Buffer& spectrum, const Launch& launch = {}) {
    run(Direction::forward, signal, spectrum, launch);
  }
  void backward(const Buffer& spectrum, const Buffer& signal, const Launch& launch = {}) {
    run(Direction::backward, spectrum, signal, launch);
  }

  /// Enough for either direction. May be 0.
  [[nodiscard]] std::size_t scratch_bytes() const;
  /// One line that names the passes.
  [[nodiscard]] std::string to_string(Direction direction = Direction::forward) const;
  /// The OpenCL C of each pass in turn.
  [[nodiscard]] std::string source(Direction direction = Direction::forward) const;

 private:
  class Passes;
  std::unique_ptr<Passes> passes_;
};

}  // namespace lehmer::fft
