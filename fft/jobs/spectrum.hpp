// The part of a convolution between its two column passes, which repeated squaring shares.
#pragma once

#include <array>
#include <vector>

#include "builder/pass_kernel.hpp"
#include "planner/planner.hpp"

namespace lehmer::fft {

/// The twists of pass `index`, if its sequences are numbered as they lie in memory.
Twists twists_in_memory_order(const Problem& problem, const std::vector<Pass>& passes, std::size_t index);

/// Makes the kernels that work in place on the buffer that a column pass fills, their parameter
/// `spectrum`. Nothing is reordered.
class SpectrumPasses {
 public:
  /// Each finishes the forward transform, then squares, multiplies by the parameter `factor` or saves the
  /// first member's spectrum in it. Except for the last, the transform is then undone up to the column pass.
  enum class Operation { square, multiply, prepare };

  SpectrumPasses(const Runtime& runtime, const Design& design);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  [[nodiscard]] const LoadedPass& rows() const { return rows_; }
  /// How far apart a batch's members lie in the buffer.
  [[nodiscard]] std::size_t member_points() const { return row_pitch_ * row_count(); }
  [[nodiscard]] std::size_t buffer_bytes() const;
  [[nodiscard]] cl::Buffer allocate_factor() const;

  /// The position of point 0 in time order. Only a squaring's is not 0.
  [[nodiscard]] std::size_t centre() const;

  /// Makes the column pass load from and store to the buffer.
  [[nodiscard]] Hooks column_hooks() const;
  [[nodiscard]] Hooks row_hooks(Operation operation, Hooks single_pass_hooks = {}) const;

  /// In the order of their launches. With a single pass there is no buffer, and the hooks move the data.
  [[nodiscard]] std::vector<PassKernel> kernels(Operation operation,
                                                const Hooks& single_pass_hooks = {}) const;

  /// How many of a pass's sequences the operation covers.
  [[nodiscard]] static std::size_t sequences(Operation operation, const Pass& pass) {
    return operation == Operation::prepare ? pass.duty.member_sequences : pass.duty.sequences;
  }

 private:
  [[nodiscard]] static Hooks buffer_hooks(const Axes& start, std::size_t stride);
  [[nodiscard]] bool in_bands() const { return passes_.front().duty.in_bands; }
  [[nodiscard]] Hooks band_hooks(const Pass& pass) const;
  [[nodiscard]] Hooks in_place_hooks(std::size_t index) const;
  [[nodiscard]] std::size_t row_count() const { return problem_.rows(passes_.front().duty.length); }

  const Runtime* runtime_;
  Problem problem_;
  std::vector<Pass> passes_;
  std::size_t row_pitch_ = 0;
  std::vector<LoadedPass> forward_, backward_;
  LoadedPass rows_;
};

/// The same with a buffer of its own, on the runtime's queue.
class Spectrum : public SpectrumPasses {
 public:
  Spectrum(const Runtime& runtime, const Design& design);

  [[nodiscard]] const cl::Buffer& buffer() const { return buffer_; }
  /// For the first `members` of the batch.
  void enqueue(Operation operation, const cl::Buffer& factor = {}, std::size_t members = 1);

 private:
  cl::Buffer buffer_;
  std::array<std::vector<PassKernel>, 3> kernels_;  ///< By operation.
};

}  // namespace lehmer::fft
