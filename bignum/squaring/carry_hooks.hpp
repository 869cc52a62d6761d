// The hooks that make the FFT's column pass carry, and the buffers in which tiles hand carries over.
#pragma once

#include "jobs/spectrum.hpp"
#include "squaring/report.hpp"
#include "squaring/word_layout.hpp"

namespace lehmer::bignum {

/// All that the kernels' source depends on, besides the design.
struct CarryStyle {
  /// Suits this layout, and any at its length with as many bits per word as a test would have.
  explicit CarryStyle(const WordLayout& layout);

  std::size_t absorbing_words;
  bool wide_carries;
  bool batched = false;
  std::size_t record_copies = Report::shared_copies;
};

/// A GPU reads a kernel's arguments for free, but a batch has a table for each member.
inline bool takes_word_table_by_value(const CarryStyle& style, const fft::Target& target) {
  return target.lanes == 1 && !style.batched;
}

/// Waiting tiles take turns with a ring of mailboxes, and each lap has its own stamp.
cl_uint stamps_per_step(const fft::Pass& columns, const fft::Target& target);

fft::Hooks carry_hooks(const fft::Spectrum& spectrum, const CarryStyle& style, const fft::Target& target,
                       bool waits);

/// A kernel with the column pass and the rows' squaring, whose function is the column hooks' entry.
fft::PassKernel both_passes(const fft::Runtime& runtime, const std::string& name,
                            const fft::Spectrum& spectrum, const fft::Hooks& column_hooks,
                            const fft::Hooks& row_hooks);

/// Room for messages between groups. It starts as zeros, and no stamp is 0 at first.
cl::Buffer allocate_messages(const fft::Runtime& runtime, std::size_t count);

/// Room for each member's carries, and for `parked_words` of its words.
struct Handover {
  Handover(const fft::Runtime& runtime, const fft::Spectrum& spectrum, std::size_t parked_words);

  cl::Buffer mailboxes, parked;
};

}  // namespace lehmer::bignum
