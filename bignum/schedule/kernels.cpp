#include "schedule/kernels.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <bignum_kernels.hpp>

#include "correlation/sizes.hpp"

namespace lehmer::bignum {

using fft::real;

CarryStyle::CarryStyle(std::size_t length, std::uint64_t smallest, std::uint64_t largest,
                       const FftOptions& options)
    : multiplies(options.multiplies_in_carries) {
  const double words = real(length), growth_in_sums = std::sqrt(products_in_sum(options.correlator));
  const auto size_for = [&](double multiplier) {
    // A carry is about sqrt(N) digits' worth. What is left of it should add little to a digit's variance.
    // After the largest multiplier it may be four times as much, which adds up to 6% to one step's round-off.
    const double bits = std::log2(std::sqrt(words) * std::max(growth_in_sums, multiplier / 4)) + 2.6;
    const auto to_absorb = static_cast<std::size_t>(std::ceil(bits / (real(smallest) / words)));
    // Random words give carries with a deviation of up to 0.22 sqrt(N) 2^bits. Ten of those are never seen.
    const double deviation =
        0.22 * std::max(growth_in_sums, multiplier) * std::sqrt(words) * std::exp2(real(largest) / words);
    return CarrySize{std::min(to_absorb, 3UZ), 10 * deviation > std::exp2(31)};
  };
  unmultiplied = size_for(1);
  general = size_for(multiplies ? largest_carried_multiplier : 1);
}

KernelMaker::KernelMaker(const fft::Runtime& runtime, const fft::SpectrumPasses& spectrum,
                         const Storage& storage, const CarryStyle& style, Schedule planned)
    : runtime_(runtime),
      spectrum_(spectrum),
      storage_(storage),
      style_(style),
      schedule_(planned),
      loaded_columns_(runtime, columns(), {}) {
  if (planned == Schedule::fused_steps && members() == 1 && fits_at_once(both_passes(), runtime.target()))
    schedule_ = Schedule::persistent;
}

// The first tile of each stripe is deferred, which adds over half to its time. So stripes are as long as
// whole waves of groups allow. The other schedules share their buffer with launches that only load or store.
std::size_t KernelMaker::stripe_length() const {
  constexpr std::size_t longest = 8;
  if (schedule_ != Schedule::deferred_carries || runtime_.target().shape == fft::Shape::cpu) return 1;
  const std::size_t wave = occupancy(columns(), runtime_.target()).wave;
  return std::ranges::min(std::views::iota(1UZ, longest + 1), {}, [&](std::size_t length) {
    const std::size_t stripes = members() * fft::divide_up(columns().member_tiles(), length);
    // Unless tiles are stored apart, groups that run together reach scattered memory.
    const double layout_cost = spectrum_.can_store_apart(length) ? 1 : 1.07;
    return real(fft::divide_up(stripes, wave)) * (real(length) + 0.6) * layout_cost;
  });
}

// The host reads every copy of every record, and a short transform's few groups hardly contend for one.
std::size_t KernelMaker::record_copies() const {
  constexpr std::size_t most = 8, points_per_copy = 24 * 1024;
  if (schedule_ == Schedule::group_per_number) return 1;
  return members() == 1 ? most : std::clamp(spectrum_.problem().points / points_per_copy, 1UZ, most);
}

// A message for each row, and on a GPU a flag with enough room to keep the messages aligned.
std::size_t KernelMaker::mailbox_size() const {
  return columns().spec.length + (storage_.has_lanes ? 0 : 16);
}

// A single wave of groups has no mailbox to spare. Otherwise a tile a good half of a wave back has had its
// carries read.
std::size_t KernelMaker::mailbox_ring() const {
  const std::size_t wave = occupancy(columns(), runtime_.target()).wave, tiles = columns().member_tiles();
  return tiles <= wave ? tiles : std::max(wave * 5 / 8, 2UZ);
}

// How many of a pass's groups may start before any has ended. One that has ended has seen points from every
// tile of the pass before, so those had all seen theirs. That says nothing about another member.
std::size_t KernelMaker::early_groups() const {
  return members() > 1 ? SIZE_MAX : most_groups_at_once(both_passes(), runtime_.target());
}

// A persistent group meets its own stores, except for the one that only sends tile 0's carries.
std::size_t KernelMaker::row_flags() const {
  return schedule_ == Schedule::persistent
             ? 0
             : std::min(spectrum_.passes().back().member_tiles(), early_groups());
}

std::size_t KernelMaker::column_flags() const {
  return schedule_ == Schedule::persistent ? 1 : std::min(columns().member_tiles() + 1, early_groups());
}

fft::Hooks KernelMaker::with_steps(fft::Hooks hooks) const {
  hooks.staggers = members() == 1;
  hooks.definitions.set({{"MEMBERS", members()}, {"MEMBER_POINTS", spectrum_.member_points()}});
  hooks.parameters.insert(
      {{"steps", "const global Step *"}, {"steps_per_seat", "uint"}, {"step_index", "uint"}});
  hooks.state["step"] = "Step";
  hooks.declarations.emplace_back(kernels::records);
  hooks.sources.push_back(kernels::steps);
  return hooks;
}

fft::Hooks KernelMaker::column_hooks(bool waits, const fft::BufferUse& use) const {
  const std::size_t tiles = columns().member_tiles(), ring = waits ? mailbox_ring() : tiles;
  const bool by_value = storage_.word_table_by_value.has_value();
  fft::Hooks hooks = with_steps(spectrum_.column_hooks(use));
  hooks.begin = "begin_columns";
  hooks.middle = "carry_words";
  hooks.is_exceptional = "subtracts";
  hooks.after_middle = "report_checks";
  if (ring < tiles) hooks.before_storing = "acknowledge_carries";
  hooks.stall_flag = "&(context)->report->stalled";
  hooks.definitions.set({{"WAITS", waits},
                         {"TABLE_BY_VALUE", by_value},
                         {"MULTIPLIES", style_.multiplies},
                         {"WIDE_CARRIES", style_.general.is_wide},
                         {"UNMULTIPLIED_WIDE_CARRIES", style_.unmultiplied.is_wide},
                         {"ABSORBING_WORDS", style_.general.absorbing_words},
                         {"UNMULTIPLIED_ABSORBING_WORDS", style_.unmultiplied.absorbing_words},
                         {"TILES", tiles},
                         {"MAILBOX_RING", ring},
                         {"MAILBOX_SIZE", mailbox_size()},
                         {"MEMBER_WORDS", 2 * spectrum_.problem().points},
                         {"REGISTERS", storage_.registers.residues_per_bank()},
                         {"RECORD_COPIES", record_copies()}});
  hooks.parameters.insert({{"origins", "const global Origin *"},
                           {"word_table", by_value ? "WordTable" : "const global WordTable *"},
                           {"mailboxes", "global long *"},
                           {"epoch", "uint"},
                           {"report", "global Record *"}});
  // Tiles that wait store no words, and each argument slows a launch.
  (waits ? hooks.state : hooks.parameters)
      .insert({{"registers", "global int4 *"}, {"deferred", "global int4 *"}, {"source", "uint"}});
  hooks.state.insert(
      {{"carry_sum", "Share"}, {"digit_sum", "Share"}, {"roundoff", "Roundoff"}, {"stripe_pitch", "uint"}});
  if (storage_.has_lanes)
    hooks.state.insert(
        {{"tile_start", "Start"}, {"inbox", "const global long *"}, {"outbox", "global long *"}});
  hooks.declarations.emplace_back(kernels::state);
  hooks.sources.insert(hooks.sources.end(),
                       {kernels::words, storage_.has_lanes ? kernels::real_digits : kernels::integer_digits,
                        kernels::storage, storage_.has_lanes ? kernels::lane_handover : kernels::handover,
                        kernels::carry, kernels::report, kernels::column_steps});
  return hooks;
}

fft::Hooks KernelMaker::row_hooks(bool only_squares, const fft::BufferUse& use) const {
  fft::Hooks hooks = with_steps(spectrum_.row_hooks(use));
  hooks.begin = "begin_rows";
  hooks.middle = "operate_on_spectrum";
  hooks.definitions.set({{"ONLY_SQUARES", only_squares}, {"FACTORS", storage_.factors.residues_per_bank()}});
  hooks.sources.push_back(kernels::row_steps);
  return hooks;
}

fft::PassKernel KernelMaker::rows(bool only_squares) const {
  const fft::BufferUse use{.stripe_length = stripe_length()};
  if (storage_.terms) return storage_.terms->rows(row_hooks(false, use));
  return {runtime_, "rows", spectrum_.rows(), row_hooks(only_squares, use)};
}

fft::PassKernel KernelMaker::kernel_of(Schedule schedule, bool only_squares) const {
  const auto cached_points = static_cast<std::size_t>(660 * 1024 * runtime_.target().rates.cache_size);
  if (!has_one_kernel(schedule)) {
    const bool waits = schedule == Schedule::fused_carries;
    fft::Hooks hooks = column_hooks(waits, {.stripe_length = stripe_length()});
    hooks.striped = !waits;
    return {runtime_, waits ? "fused_carries" : "deferred_carries", loaded_columns_, hooks};
  }
  if (schedule == Schedule::group_per_number) {
    return {runtime_,
            "group_per_number",
            loaded_columns_,
            column_hooks(false, {}),
            spectrum_.rows(),
            row_hooks(only_squares, {}),
            {kernels::group_per_number}};
  }
  // Keeping the first rows in the cache saves power too, which is what limits a large test on an H100. Points
  // that all fit on the device at once stay there anyway.
  const bool is_persistent = schedule == Schedule::persistent;
  const fft::BufferUse use{.pass_bits = true,
                           .cache_policies = !is_persistent,
                           .cached_points = is_persistent || members() > 1 ? 0 : cached_points};
  fft::Hooks hooks = column_hooks(true, use);
  hooks.parameters.insert({{"step_count", "uint"}, {"ready_flags", "global long *"}});
  const fft::KernelFunction function{kernels::fused_steps,
                                     {{"PERSISTENT", is_persistent},
                                      {"ROW_FLAGS", row_flags()},
                                      {"COLUMN_FLAGS", column_flags()},
                                      {"EPOCHS_PER_STEP", epochs_per_step()}}};
  return {runtime_, "fused_steps", loaded_columns_, hooks, spectrum_.rows(), row_hooks(only_squares, use),
          function};
}

}  // namespace lehmer::bignum
