#include "squaring/carry_hooks.hpp"

#include <algorithm>
#include <cmath>

#include <bignum_kernels.hpp>

#include "planner/occupancy.hpp"

namespace lehmer::bignum {
namespace {

using std::to_string;

constexpr std::size_t receipt_room = 16;  // After a mailbox's messages. It keeps them aligned.

// A carry is about sqrt(N) digits' worth. What is left of it should add little to a digit's variance.
std::size_t words_to_absorb_a_carry(const WordLayout& layout) {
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

// A single wave of groups has no mailbox to spare. Otherwise a tile a good half of a wave back has had its
// carries read.
std::size_t mailbox_ring(const fft::Pass& columns, const fft::Target& target) {
  const std::size_t wave = occupancy(columns, target).wave, tiles = columns.member_tiles();
  return tiles <= wave ? tiles : std::max<std::size_t>(wave * 5 / 8, 2);
}

void serve_a_batch(fft::Hooks& hooks, const fft::Spectrum& spectrum) {
  hooks.begin = "select_member";
  hooks.selects_member = true;
  hooks.definitions.insert({{"SLOTS", to_string(spectrum.problem().batch)},
                            {"MEMBER_POINTS", to_string(spectrum.member_points())}});
  hooks.parameters.insert(
      {{"slots", "global Slot *"}, {"steps", "const global Step *"}, {"steps_per_seat", "uint"}});
  for (const char* in_slot : {"origins", "word_table", "words"})
    hooks.state.insert(hooks.parameters.extract(in_slot));
  hooks.sources.push_back(kernels::members);
}

}  // namespace

CarryStyle::CarryStyle(const WordLayout& layout)
    : absorbing_words(words_to_absorb_a_carry(layout)), wide_carries(needs_wide_carries(layout)) {}

cl_uint stamps_per_step(const fft::Pass& columns, const fft::Target& target) {
  return static_cast<cl_uint>(columns.member_tiles() / mailbox_ring(columns, target) + 1);
}

fft::Hooks carry_hooks(const fft::Spectrum& spectrum, const CarryStyle& style, const fft::Target& target,
                       bool waits) {
  const fft::Pass& columns = spectrum.passes().front();
  const std::size_t tiles = columns.member_tiles(), ring = waits ? mailbox_ring(columns, target) : tiles;
  const bool by_value = takes_word_table_by_value(style, target);
  fft::Hooks hooks = spectrum.column_hooks();
  hooks.begin = "choose_course";
  hooks.middle = "carry_words";
  hooks.is_exceptional = "subtracts";
  hooks.after_middle = "report_checks";
  if (ring < tiles) hooks.before_storing = "send_receipt";
  hooks.definitions.insert({{"WAITS", waits ? "1" : "0"},
                            {"TABLE_BY_VALUE", by_value ? "1" : "0"},
                            {"WIDE_CARRIES", style.wide_carries ? "1" : "0"},
                            {"TILES", to_string(tiles)},
                            {"MAILBOX_RING", to_string(ring)},
                            {"RECEIPT_ROOM", to_string(receipt_room)},
                            {"MAX_POLLS", to_string(most_polls(target)) + "u"},
                            {"ABSORBING_WORDS", to_string(style.absorbing_words)},
                            {"RECORDS_PER_PAGE", to_string(Report::records_per_page)},
                            {"RECORD_COPIES", to_string(style.record_copies)}});
  hooks.parameters.insert({{"origins", "const global Origin *"},
                           {"word_table", by_value ? "WordTable" : "const global WordTable *"},
                           {"step", "Step"},
                           {"words", "global int4 *"},
                           {"parked", "global int4 *"},
                           {"mailboxes", "global long *"},
                           {"report", "global Record *"}});
  hooks.state = {{"carry_sum", "Share"}, {"digit_sum", "Share"}, {"roundoff", "Roundoff"}};
  hooks.types = kernels::records;
  hooks.sources.push_back(kernels::words);
  if (target.lanes == 1) {
    hooks.sources.insert(hooks.sources.end(), {kernels::integer_digits, kernels::handover});
    hooks.state["stripe_pitch"] = "uint";
  } else {
    hooks.sources.insert(hooks.sources.end(), {kernels::real_digits, kernels::lane_handover});
    hooks.state.insert(
        {{"tile_start", "Start"}, {"inbox", "const global long *"}, {"outbox", "global long *"}});
  }
  hooks.sources.push_back(kernels::carry);
  if (style.batched) serve_a_batch(hooks, spectrum);
  if (waits) {  // Then no words are stored, and each argument slows a launch.
    for (const char* unused : {"words", "parked"}) hooks.state.insert(hooks.parameters.extract(unused));
  }
  return hooks;
}

fft::PassKernel both_passes(const fft::Runtime& runtime, const std::string& name,
                            const fft::Spectrum& spectrum, const fft::Hooks& column_hooks,
                            const fft::Hooks& row_hooks) {
  fft::PassKernel kernel(runtime, name, {runtime, spectrum.passes().front(), {}}, column_hooks,
                         spectrum.rows(), row_hooks);
  kernel.set("spectrum", spectrum.buffer());
  return kernel;
}

cl::Buffer allocate_messages(const fft::Runtime& runtime, std::size_t count) {
  cl::Buffer buffer = runtime.allocate(count * sizeof(cl_long));
  runtime.queue().enqueueFillBuffer(buffer, cl_long{0}, 0, count * sizeof(cl_long));
  return buffer;
}

Handover::Handover(const fft::Runtime& runtime, const fft::Spectrum& spectrum, std::size_t parked_words)
    : parked(runtime.allocate(spectrum.problem().batch * parked_words * sizeof(cl_int))) {
  const fft::Pass& columns = spectrum.passes().front();
  mailboxes = allocate_messages(runtime, columns.tiles() * (columns.duty.length + receipt_room));
}

}  // namespace lehmer::bignum
