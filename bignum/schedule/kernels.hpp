// The FFT's passes with the squaring's hooks.
#pragma once

#include "schedule/schedule.hpp"
#include "schedule/storage.hpp"

namespace lehmer::bignum {

struct CarrySize {
  std::size_t absorbing_words;
  bool is_wide;
};

struct CarryStyle {
  /// Suits every exponent from `smallest` to `largest` at this length, and what the options add to a product.
  CarryStyle(std::size_t length, std::uint64_t smallest, std::uint64_t largest,
             const FftOptions& options = {});

  bool multiplies;
  CarrySize unmultiplied, general;
};

/// Suits whichever exponents join a batch of this length.
CarryStyle batch_carry_style(std::size_t length, const fft::NumberFormat& numbers);

/// Writes the kernels of one plan. What they refer to must outlive it.
class KernelMaker {
 public:
  KernelMaker(const fft::Runtime& runtime, const fft::SpectrumPasses& spectrum, const Storage& storage,
              const CarryStyle& style, Schedule planned);

  /// The planned schedule, as the finished passes refine it.
  [[nodiscard]] Schedule schedule() const { return schedule_; }

  /// Of the column tiles of deferred carries, on a GPU.
  [[nodiscard]] std::size_t stripe_length() const;

  /// The schedule's one kernel, or else its column pass. A kernel that `only_squares` needs fewer registers.
  [[nodiscard]] fft::PassKernel kernel_of(Schedule schedule, bool only_squares) const;
  /// The row pass by itself.
  [[nodiscard]] fft::PassKernel rows(bool only_squares) const;

  // What those kernels need. The counts of 64-bit words are for each member.
  [[nodiscard]] std::size_t mailbox_words() const { return columns().member_tiles() * mailbox_size(); }
  [[nodiscard]] std::size_t ready_flags() const { return row_flags() + column_flags(); }
  /// Waiting tiles go round a ring of mailboxes, and each lap has its own epoch.
  [[nodiscard]] std::size_t epochs_per_step() const { return columns().member_tiles() / mailbox_ring() + 1; }
  [[nodiscard]] std::size_t record_copies() const;

 private:
  [[nodiscard]] const fft::Pass& columns() const { return spectrum_.passes().front(); }
  [[nodiscard]] std::size_t members() const { return spectrum_.problem().batch; }
  [[nodiscard]] fft::KernelResources both_passes() const { return {columns(), spectrum_.passes().back()}; }
  [[nodiscard]] std::size_t mailbox_size() const;
  [[nodiscard]] std::size_t mailbox_ring() const;
  [[nodiscard]] std::size_t early_groups() const;
  [[nodiscard]] std::size_t row_flags() const;
  [[nodiscard]] std::size_t column_flags() const;
  [[nodiscard]] fft::Hooks with_steps(fft::Hooks hooks) const;
  [[nodiscard]] fft::Hooks column_hooks(bool waits, const fft::BufferUse& use) const;
  [[nodiscard]] fft::Hooks row_hooks(bool only_squares, const fft::BufferUse& use) const;

  const fft::Runtime& runtime_;
  const fft::SpectrumPasses& spectrum_;
  const Storage& storage_;
  CarryStyle style_;
  Schedule schedule_;
  fft::LoadedPass loaded_columns_;
};

}  // namespace lehmer::bignum
