// The part of a convolution or an iteration between its two column passes.
#pragma once

#include <vector>

#include "engine/pass_kernel.hpp"
#include "engine/planner.hpp"

namespace lehmer::fft {

/// The twists of pass `index`, if its sequences are numbered as they lie in memory.
Twists twists_in_memory_order(const Problem& problem, const std::vector<Pass>& passes, std::size_t index);

/// How the columns and the rows of one kernel share the buffer.
struct BufferUse {
  bool pass_bits = false;  ///< See kernels/pass/pass_bit.cl. Other kernels' points count as the columns'.
  bool cache_policies = false;    ///< The rows' loads then leave points in the cache,
  std::size_t cached_points = 0;  ///< and it is to keep this many, from the first row on.
  /// A group does so many column tiles in turn. If possible they are stored apart, so that groups that run
  /// together reach neighbouring points.
  std::size_t stripe_length = 1;
};

/// The passes that work in place on the buffer that a column pass fills, their parameter `spectrum`. Nothing
/// is reordered.
class SpectrumPasses {
 public:
  SpectrumPasses(const Runtime& runtime, const PlanChoice& choice);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const std::vector<Pass>& passes() const { return passes_; }
  [[nodiscard]] const LoadedPass& rows() const { return rows_; }
  /// How far apart a batch's members lie in the buffer.
  [[nodiscard]] std::size_t member_points() const { return row_pitch_ * row_count(); }
  [[nodiscard]] std::size_t buffer_bytes() const;
  /// Of one member's spectrum, saved as a factor.
  [[nodiscard]] std::size_t factor_bytes() const;

  /// The position of point 0 in time order. Only an iteration's is not 0.
  [[nodiscard]] std::size_t centre() const;

  /// What the twiddles of all stages scale by, in either direction.
  [[nodiscard]] long double gain() const;

  /// Whether the tiles of stripes of this length are stored apart.
  [[nodiscard]] bool can_store_apart(std::size_t length) const;

  /// Makes the column pass load from and store to the buffer.
  [[nodiscard]] Hooks column_hooks(const BufferUse& use = {}) const;
  /// The same for the rows, which also get kernels/hooks/pointwise.cl to take a middle hook from. With a
  /// single pass there is no buffer, and `single_pass_hooks` move the data.
  [[nodiscard]] Hooks row_hooks(const BufferUse& use = {}, Hooks single_pass_hooks = {}) const;

  // The passes between the columns and the rows, if any, in the order of their launches.
  [[nodiscard]] std::vector<PassKernel> middle_forward() const;
  [[nodiscard]] std::vector<PassKernel> middle_backward() const;

  /// Loads from and stores to sequences whose points lie `stride` apart in the buffer.
  [[nodiscard]] static Hooks buffer_hooks(const Axes& start, std::size_t stride);

 private:
  [[nodiscard]] bool in_simd_blocks() const { return passes_.front().spec.in_simd_blocks; }
  [[nodiscard]] Hooks simd_block_hooks(const Pass& pass) const;
  [[nodiscard]] Hooks in_place_hooks(std::size_t index) const;
  [[nodiscard]] std::string stored_point(const BufferUse& use) const;
  [[nodiscard]] std::size_t row_count() const { return problem_.rows(passes_.front().spec.length); }

  const Runtime* runtime_;
  Problem problem_;
  std::vector<Pass> passes_;
  std::size_t row_pitch_ = 0;
  std::vector<LoadedPass> forward_, backward_;
  LoadedPass rows_;
};

}  // namespace lehmer::fft
