#include "squaring/lockstep.hpp"

#include <algorithm>
#include <cstdint>

#include <bignum_kernels.hpp>

#include "planner/occupancy.hpp"

namespace lehmer::bignum {
namespace {

using std::to_string;

fft::Demand demand_of(const fft::Spectrum& spectrum) {
  return {spectrum.passes().front(), spectrum.passes().back()};
}

// How many of a pass's groups may start before any has ended. One that has ended has seen points from every
// tile of the pass before, so those had all seen theirs. That says nothing about another member.
std::size_t early_groups(const fft::Spectrum& spectrum, const CarryStyle& style, const fft::Target& target) {
  return style.batched ? SIZE_MAX : most_groups_at_once(demand_of(spectrum), target);
}

// Keeps the first rows in the cache. That saves power too, which is what limits a large test on an H100.
void use_the_cache(fft::Hooks& columns, fft::Hooks& rows, const CarryStyle& style,
                   const fft::Target& target) {
  constexpr std::size_t cached_points_per_unit = 5 * 1024;
  columns.definitions["CACHE_POLICIES"] = "1";
  rows.load = "load_lingering";
  if (style.batched) return;
  rows.store = "store_lingering";
  for (fft::Hooks* hooks : {&columns, &rows})
    hooks->definitions["CACHED_POINTS"] = to_string(cached_points_per_unit * target.compute_units);
}

}  // namespace

Lockstep::Lockstep(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style)
    : column_tiles_(spectrum.passes().front().member_tiles() + 1),
      row_tiles_(spectrum.passes().back().member_tiles()),
      groups_stay_(!style.batched && fits_at_once(demand_of(spectrum), runtime.target())),
      row_gates_(groups_stay_ ? 0 : std::min(row_tiles_, early_groups(spectrum, style, runtime.target()))),
      // A group that stays meets its own stores, except for the one that only sends tile 0's carries.
      column_gates_(groups_stay_ ? 1
                                 : std::min(column_tiles_, early_groups(spectrum, style, runtime.target()))),
      stamps_per_step_(stamps_per_step(spectrum.passes().front(), runtime.target())),
      kernel_(make_kernel(runtime, spectrum, style)),
      handover_(runtime, spectrum, 1),
      gates_(allocate_messages(runtime, spectrum.problem().batch * (row_gates_ + column_gates_))) {
  kernel_.set("mailboxes", handover_.mailboxes).set("gates", gates_);
}

fft::PassKernel Lockstep::make_kernel(const fft::Runtime& runtime, const fft::Spectrum& spectrum,
                                      const CarryStyle& style) const {
  fft::Hooks columns = carry_hooks(spectrum, style, runtime.target(), true);
  fft::Hooks rows = spectrum.row_hooks(fft::Spectrum::Operation::square);
  columns.own_mark = false;  // As other kernels leave the points.
  rows.own_mark = true;
  // Points that all fit on the device at once stay in its cache anyway.
  if (!groups_stay_) use_the_cache(columns, rows, style, runtime.target());
  columns.entry = kernels::lockstep;
  columns.definitions.insert({{"BATCHED", style.batched ? "1" : "0"},
                              {"GROUPS_STAY", groups_stay_ ? "1" : "0"},
                              {"ROW_GATES", to_string(row_gates_)},
                              {"COLUMN_GATES", to_string(column_gates_)},
                              {"STAMPS_PER_STEP", to_string(stamps_per_step_)}});
  columns.state.insert(columns.parameters.extract("step"));
  columns.parameters.insert({{"steps", "const global Step *"},
                             {"step_count", "uint"},
                             {"first_stamp", "uint"},
                             {"gates", "global long *"}});
  return both_passes(runtime, "lockstep", spectrum, columns, rows);
}

void Lockstep::launch(const Runway& runway, std::size_t steps, std::size_t members) {
  kernel_.set("steps", runway.steps.on_device())
      .set("step_count", static_cast<cl_uint>(steps))
      .set("first_stamp", stamp_)
      .set("report", runway.report.buffer())
      .launch({.count = std::max(column_tiles_, row_tiles_),
               .members = members,
               .rounds = groups_stay_ ? 1 : 2 * steps});
  stamp_ += steps * stamps_per_step_;
}

}  // namespace lehmer::bignum
