#include "squaring/column_pass.hpp"

#include <algorithm>
#include <cmath>

#include <bignum_kernels.hpp>

#include "planner/cost.hpp"

namespace lehmer::bignum {
namespace {

using std::to_string;

// A carry is about sqrt(N) digits' worth. What is left of it should add little to a digit's variance.
std::size_t absorbing_words(const WordLayout& layout) {
  const auto length = static_cast<double>(layout.length());
  const double words = (std::log2(length) / 2 + 2.6) / (layout.exponent() / length);
  return std::min<std::size_t>(static_cast<std::size_t>(std::ceil(words)), 3);
}

// Random words give carries with a deviation of up to 0.22 sqrt(N) 2^bits. Ten of those are never seen.
bool needs_wide_carries(const WordLayout& layout) {
  const auto length = static_cast<double>(layout.length());
  return 10 * 0.22 * std::sqrt(length) * std::exp2(layout.exponent() / length) > std::exp2(31);
}

// About 50 ms on an NVIDIA GPU. Elsewhere a poll may be far quicker, and the sender a sleeping thread.
std::size_t most_polls(const fft::Target& target) {
  return target.compute_capability != 0 ? 1U << 16U : 1U << 31U;
}

// A single wave of groups has no mailbox to spare. Otherwise a tile half a wave back has had its carries
// read.
std::size_t mailbox_ring(const fft::Pass& columns, const fft::Target& target) {
  const std::size_t wave = occupancy(columns, target).wave;
  return columns.tiles() <= wave ? columns.tiles() : std::max<std::size_t>(wave / 2, 2);
}

fft::Hooks carry_hooks(const fft::Spectrum& spectrum, const WordLayout& layout, const fft::Target& target,
                       bool waits) {
  const std::size_t tiles = spectrum.passes().front().tiles();
  const std::size_t ring = waits ? mailbox_ring(spectrum.passes().front(), target) : tiles;
  fft::Hooks hooks = spectrum.column_hooks();
  hooks.begin = "choose_course";
  hooks.while_loading = "prefetch_columns";
  hooks.middle = "carry_words";
  hooks.after_middle = "finish_carrying";
  hooks.definitions.insert({{"WAITS", waits ? "1" : "0"},
                            {"WIDE_CARRIES", needs_wide_carries(layout) ? "1" : "0"},
                            {"TILES", to_string(tiles)},
                            {"MAILBOX_RING", to_string(ring)},
                            {"MAX_POLLS", to_string(most_polls(target)) + "u"},
                            {"ABSORBING_WORDS", to_string(absorbing_words(layout))},
                            {"RECORD_COPIES", to_string(Report::copies)}});
  hooks.parameters.insert({{"origins", "const global Origin *"},
                           {"word_table", "WordTable"},
                           {"step", "Step"},
                           {"words", "global int4 *"},
                           {"parked", "global int4 *"},
                           {"mailboxes", "global long *"},
                           {"report", "global Record *"}});
  hooks.state = {{"carry_sum", "long"}, {"digit_sum", "long"}, {"roundoff", "uint"}};
  hooks.types = kernels::records;
  hooks.sources.insert(hooks.sources.end(), {kernels::words, kernels::handover, kernels::carry});
  return hooks;
}

}  // namespace

ColumnPass::ColumnPass(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const WordLayout& layout)
    : tables_(layout, spectrum.passes().front(), 2 * spectrum.centre()),
      loaded_(runtime, spectrum.passes().front(), {}),
      general_(runtime, "columns_carry", loaded_, carry_hooks(spectrum, layout, runtime.target(), false)),
      stripes_(general_.stripes(loaded_.pass.duty.sequences)),
      origins_(runtime.upload(tables_.origins())),
      stamps_per_launch_(
          static_cast<cl_uint>(loaded_.pass.tiles() / mailbox_ring(loaded_.pass, runtime.target()) + 1)) {
  const std::size_t tiles = loaded_.pass.tiles(),
                    mailbox_bytes =
                        tiles * (loaded_.pass.duty.length + loaded_.pass.middle()->tasks) * sizeof(cl_long);
  mailboxes_ = runtime.allocate(mailbox_bytes);
  runtime.queue().enqueueFillBuffer(mailboxes_, cl_long{0}, 0, mailbox_bytes);  // No stamp is 0 at first.
  parked_ = runtime.allocate(stripes_.count * (layout.length() / tiles) * sizeof(cl_int));
  bind(general_, spectrum);
  if (runtime.target().groups_may_wait) {
    waiting_.emplace(runtime, "columns_carry_waiting", loaded_,
                     carry_hooks(spectrum, layout, runtime.target(), true));
    bind(*waiting_, spectrum);
  }
}

void ColumnPass::bind(fft::PassKernel& kernel, const fft::Spectrum& spectrum) {
  kernel.set("spectrum", spectrum.buffer()).set("origins", origins_).set("mailboxes", mailboxes_);
  // Every buffer that a kernel is given slows its launch, and the waiting kernel stores no words.
  kernel.set("parked", &kernel == &general_ ? parked_ : cl::Buffer());
  kernel.set("words", cl::Buffer()).set_bytes("word_table", tables_.word_table());
}

void ColumnPass::enter(const cl::Buffer& words, RecordSlot slot) {
  launch(general_.set("words", words), {.source = Station::in_register, .sink = Station::transform}, slot,
         stripes_);
}

void ColumnPass::turn(Subtrahend subtrahend, RecordSlot slot) {
  const Step step = tables_.subtracting(subtrahend);
  if (waiting_) {
    launch(*waiting_, step, slot, {stripes_.count + 1});
  } else {
    carry_without_waiting(step, slot);
  }
}

void ColumnPass::leave(const cl::Buffer& words, Subtrahend subtrahend, RecordSlot slot) {
  Step step = tables_.subtracting(subtrahend);
  step.sink = Station::in_register;
  general_.set("words", words);
  carry_without_waiting(step, slot);
}

void ColumnPass::carry_without_waiting(Step step, RecordSlot slot) {
  launch(general_, step, slot, stripes_);
  step.source = Station::parked;
  launch(general_, step, slot, {stripes_.count, stripes_.pitch, 1});
}

void ColumnPass::launch(fft::PassKernel& kernel, Step step, RecordSlot slot, const fft::Stripes& stripes) {
  step.record = static_cast<cl_uint>(slot.index);
  step.stamp = stamp_;
  stamp_ += stamps_per_launch_;
  kernel.set("step", step).set("report", slot.report.buffer()).launch(stripes);
}

}  // namespace lehmer::bignum
