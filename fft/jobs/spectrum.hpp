// The part of a convolution between its two column passes, which repeated squaring shares.
#pragma once

#include <vector>

#include "builder/pass_kernel.hpp"
#include "planner/planner.hpp"

namespace lehmer::fft {

/// The twists of pass `index`, if its sequences are numbered as they lie in memory.
Twists twists_in_memory_order(const Problem& problem, const std::vector<Pass>& passes, std::size_t index);

/// Owns the buffer that a column pass fills, and the passes that work on it in place. Nothing is reordered.
/// With a single pass there is no buffer, and the hooks given here move the data.
class Spectrum {
 public:
  enum class Operation { square, multiply, prepare };

  Spectrum(const Runtime& runtime, const Design& design, const Hooks& single_pass_hooks = {});

  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }

  /// The position of point 0 in time order. Only a squaring's is not 0.
  [[nodiscard]] std::size_t centre() const;

  /// Makes the column pass load from and store to the buffer, its parameter `spectrum`.
  [[nodiscard]] Hooks column_hooks() const;

  [[nodiscard]] cl::Buffer allocate_factor() const;
  [[nodiscard]] PassKernel& row_kernel(Operation operation) {
    return rows_[static_cast<std::size_t>(operation)];
  }

  /// Finishes the forward transform, then squares, multiplies by `factor` or saves the first member's
  /// spectrum in it. Except for the last, the transform is then undone as far as the column pass.
  void enqueue(Operation operation, const cl::Buffer& factor = {});

  [[nodiscard]] std::string source(Operation operation) const;

 private:
  [[nodiscard]] static Hooks buffer_hooks(const Axes& start, std::size_t stride);
  [[nodiscard]] Hooks in_place_hooks(std::size_t index) const;
  [[nodiscard]] std::size_t row_count() const { return problem_.rows(passes_.front().duty.length); }
  [[nodiscard]] std::size_t factor_sequences() const { return passes_.back().duty.member_sequences; }
  void add_middle_pass(std::size_t index);
  void add_row_pass(Hooks hooks);

  const Runtime* runtime_;
  Problem problem_;
  std::vector<Pass> passes_;
  std::size_t row_pitch_ = 0;
  cl::Buffer buffer_;
  std::vector<PassKernel> forward_, backward_, rows_;
};

}  // namespace lehmer::fft
