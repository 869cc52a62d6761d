#include "squaring/lockstep.hpp"

#include <algorithm>

#include <bignum_kernels.hpp>

namespace lehmer::bignum {
namespace {

using std::to_string;

// Each gains about 2% on an H100 in lockstep, mostly in power, which is what limits a large test there.
void use_the_cache(fft::Hooks& columns, fft::Hooks& rows, const CarryStyle& style,
                   const fft::Target& target) {
  constexpr std::size_t cached_points_per_unit = 6 * 1024;
  rows.load = "load_lingering";
  if (!style.batched)
    columns.definitions["CACHED_POINTS"] = to_string(cached_points_per_unit * target.compute_units);
}

}  // namespace

Lockstep::Lockstep(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style)
    : column_tiles_(spectrum.passes().front().member_tiles() + 1),
      row_tiles_(spectrum.passes().back().member_tiles()),
      demand_(spectrum.passes().front(), spectrum.passes().back()),
      groups_stay_(!style.batched && demand_.tiles <= fewest_groups_at_once(demand_, runtime.target())),
      stamps_per_step_(stamps_per_step(spectrum.passes().front(), runtime.target())),
      kernel_(make_kernel(runtime, spectrum, style)),
      handover_(runtime, spectrum, 1) {
  kernel_.set("mailboxes", handover_.mailboxes);
}

// A tile that does not fit on the device beside the whole pass before it starts once some of that has ended,
// and so needs no gate. That says nothing if groups stay, or if other members' tiles come between.
std::size_t Lockstep::gated_tiles_after(std::size_t tiles, const CarryStyle& style,
                                        const fft::Target& target) const {
  const std::size_t all = std::max(column_tiles_, row_tiles_), room = most_groups_at_once(demand_, target);
  return groups_stay_ || style.batched ? all : std::min(all, room - std::min(room, tiles));
}

fft::PassKernel Lockstep::make_kernel(const fft::Runtime& runtime, const fft::Spectrum& spectrum,
                                      const CarryStyle& style) const {
  const std::size_t gated_rows = gated_tiles_after(column_tiles_, style, runtime.target());
  const std::size_t gated_columns = gated_tiles_after(row_tiles_, style, runtime.target());
  fft::Hooks columns = carry_hooks(spectrum, style, runtime.target(), true);
  fft::Hooks rows = spectrum.row_hooks(fft::Spectrum::Operation::square);
  columns.own_mark = false;  // As other kernels leave the points.
  rows.own_mark = true;
  use_the_cache(columns, rows, style, runtime.target());
  if (gated_rows + gated_columns != 0) {
    for (fft::Hooks* hooks : {&columns, &rows}) hooks->before_storing.emplace_back("count_tile");
  }
  columns.sources.push_back(kernels::gate);
  columns.entry = kernels::lockstep;
  columns.definitions.insert({{"BATCHED", style.batched ? "1" : "0"},
                              {"GROUPS_STAY", groups_stay_ ? "1" : "0"},
                              {"GATED_ROW_TILES", to_string(gated_rows)},
                              {"GATED_COLUMN_TILES", to_string(gated_columns)},
                              {"STAMPS_PER_STEP", to_string(stamps_per_step_)}});
  columns.state.insert(columns.parameters.extract("step"));
  columns.parameters.insert(
      {{"steps", "const global Step *"}, {"step_count", "uint"}, {"first_stamp", "uint"}});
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
