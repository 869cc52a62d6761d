#include "batch/launcher.hpp"

#include <algorithm>
#include <cstring>

#include <bignum_kernels.hpp>
#include <lehmer/bignum/machine.hpp>

#include "planner/shared_kernel.hpp"

namespace lehmer::bignum {
namespace {

// The host reads every copy of every record, and a short transform's few groups hardly contend for one.
CarryStyle for_batch(CarryStyle style, const fft::Design& design, bool may_reside) {
  constexpr std::size_t points_per_copy = 24 * 1024;
  style.batched = true;
  style.record_copies =
      may_reside ? 1
                 : std::clamp<std::size_t>(design.problem.points / points_per_copy, 1, style.record_copies);
  return style;
}

// What follows the words in a slot.
std::vector<std::byte> table_bytes(const CarryTables& tables) {
  const std::vector<Origin> origins = tables.origins();
  const std::span<const std::byte> first = std::as_bytes(std::span(origins));
  std::vector<std::byte> bytes = tables.word_table();
  bytes.insert(bytes.begin(), first.begin(), first.end());
  return bytes;
}

std::size_t slot_size(const fft::Spectrum& spectrum) {
  const std::size_t length = 2 * spectrum.problem().points;
  const CarryTables any(WordLayout(length + 1, length), spectrum);
  return length + fft::round_up(table_bytes(any).size(), sizeof(cl_int4)) / sizeof(cl_int);
}

void plan_steps(const Flight& flight, std::span<Step> table) {
  for (std::size_t seat = 0; seat < flight.legs.size(); ++seat) {
    const Leg& leg = flight.legs[seat];
    Errand& errand = *leg.errand;
    for (std::size_t index = 0; index <= leg.steps; ++index) {
      Step& step = table[flight.place(seat, index)];
      step = index == 0 ? Step() : errand.tables->subtracting(errand.chain.plan_step());
      step.sink = index != 0 && index == leg.steps ? Station::in_register : Station::transform;
      step.slot = static_cast<cl_uint>(errand.slot);
    }
  }
}

}  // namespace

Launcher::Launcher(fft::Runtime runtime, const fft::Design& design, const CarryStyle& style, bool may_reside)
    : runtime_(std::move(runtime)),
      design_(design),
      style_(for_batch(style, design, may_reside)),
      may_reside_(may_reside),
      spectrum_(runtime_, design),
      slot_size_(slot_size(spectrum_)),
      slots_(runtime_, design.problem.batch * slot_size_),
      in_lockstep_(design.in_lockstep),
      runways_{make_runway(), make_runway()} {}

Runway Launcher::make_runway() const {
  const std::size_t places = design_.problem.batch * (most_steps(may_reside_) + 1);
  return {runtime_, places, style_.record_copies};
}

std::string Launcher::plan() const {
  return to_string(spectrum_.passes()) + (may_reside_           ? ", resident"
                                          : design_.in_lockstep ? ", batched in lockstep"
                                                                : ", batched");
}

bool Launcher::resides(std::size_t members) const {
  return may_reside_ && fft::is_faster_resident(design_, members, runtime_.target());
}

// Entering and leaving cost about one step, but a flight that is one launch has to stay short.
std::size_t Launcher::fewest_steps(bool is_resident) const { return is_resident || in_lockstep_ ? 1 : 32; }

std::size_t Launcher::most_steps(bool is_resident) const {
  constexpr std::size_t most_places = 65536, most_in_one_launch = 2000;
  if (!is_resident && !in_lockstep_) return Report::most_launched_steps;
  return std::clamp(most_places / design_.problem.batch, Report::most_launched_steps, most_in_one_launch);
}

void Launcher::stage_tables(std::size_t slot, const CarryTables& tables) const {
  const std::vector<std::byte> bytes = table_bytes(tables);
  std::memcpy(&slots_.on_host()[slot * slot_size_ + length()], bytes.data(), bytes.size());
}

std::span<cl_int> Launcher::staged_words(std::size_t slot) const {
  return slots_.on_host().subspan(slot * slot_size_, length());
}

void Launcher::launch(const Flight& flight) {
  Runway& runway = runways_[flight.number % 2];
  const std::size_t places = flight.place(flight.legs.size(), 0);
  plan_steps(flight, runway.steps.on_host());
  runway.steps.send(0, places);
  runway.report.clear(places);
  for (const Leg& leg : flight.legs) {
    if (leg.is_first) slots_.send(leg.errand->slot * slot_size_, slot_size_);
  }
  if (flight.is_resident) {
    resident_kernel()
        .set("steps", runway.steps.on_device())
        .set("steps_per_seat", static_cast<cl_uint>(flight.steps + 1))
        .set("report", runway.report.buffer())
        .launch({.count = 1, .members = flight.legs.size()});
  } else {
    launch_passes(flight, runway);
  }
  for (const Leg& leg : flight.legs) {
    if (leg.is_last && leg.steps != 0) slots_.fetch(leg.errand->slot * slot_size_, length());
  }
  runway.report.request();
}

void Launcher::launch_passes(const Flight& flight, const Runway& runway) {
  const Errand& errand = *flight.legs.front().errand;
  const std::size_t members = flight.legs.size();
  columns().set("steps", runway.steps.on_device());
  const auto steps_per_seat = static_cast<cl_uint>(flight.steps + 1);
  columns().set("steps_per_seat", steps_per_seat);
  columns().enter({runway.report, 0, members});
  if (errand.operation == Operation::prepare) spectrum_.enqueue(errand.operation, errand.factor);
  std::size_t index = 1;
  if (in_lockstep_ && flight.steps > 1) {
    lockstep().set("steps_per_seat", steps_per_seat);
    lockstep().launch(runway, flight.steps - 1, members);
    index = flight.steps;
  }
  for (; index <= flight.steps; ++index) {
    spectrum_.enqueue(errand.operation, errand.factor, members);
    const StepPlace place{runway.report, index, members};
    index < flight.steps ? columns().turn({}, place) : columns().leave({}, place);
  }
}

const Report& Launcher::land(const Flight& flight, bool device_stays_busy) {
  Report& report = runways_[flight.number % 2].report;
  try {
    report.wait(device_stays_busy);
  } catch (const CheckFailure&) {
    if (columns_) columns_->stop_waiting();
    in_lockstep_ = false;
    throw;
  }
  return report;
}

ColumnPass& Launcher::columns() {
  if (!columns_)
    columns_.emplace(runtime_, spectrum_, style_, runtime_.target().groups_may_wait && !design_.in_lockstep)
        .set("slots", slots_.on_device());
  return *columns_;
}

Lockstep& Launcher::lockstep() {
  if (!lockstep_) lockstep_.emplace(runtime_, spectrum_, style_).set("slots", slots_.on_device());
  return *lockstep_;
}

fft::PassKernel& Launcher::resident_kernel() {
  if (resident_) return *resident_;
  fft::Hooks hooks = carry_hooks(spectrum_, style_, runtime_.target(), false);
  hooks.entry = kernels::resident;
  const Handover& handover = resident_handover_.emplace(runtime_, spectrum_, length());
  return resident_
      .emplace(both_passes(runtime_, "resident", spectrum_, hooks, spectrum_.row_hooks(Operation::square)))
      .set("slots", slots_.on_device())
      .set("mailboxes", handover.mailboxes)
      .set("parked", handover.parked)
      .set("step", Step());
}

}  // namespace lehmer::bignum
