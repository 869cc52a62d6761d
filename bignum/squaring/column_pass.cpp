#include "squaring/column_pass.hpp"

namespace lehmer::bignum {
namespace {

constexpr std::size_t stripes_per_core = 1;  // Each costs a parked tile.

}  // namespace

ColumnPass::ColumnPass(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style,
                       bool waits)
    : loaded_(runtime, spectrum.passes().front(), {}),
      general_(runtime, "columns_carry", loaded_, carry_hooks(spectrum, style, runtime.target(), false)),
      stripes_(general_.stripes(loaded_.pass.duty.member_sequences, stripes_per_core)),
      handover_(runtime, spectrum,
                2 * spectrum.problem().points / loaded_.pass.member_tiles() *
                    (style.batched ? loaded_.pass.member_tiles() : stripes_.count)),
      stamps_per_launch_(stamps_per_step(spectrum.passes().front(), runtime.target())) {
  if (waits) {
    waiting_.emplace(runtime, "columns_carry_waiting", loaded_,
                     carry_hooks(spectrum, style, runtime.target(), true));
  }
  set("sequence_count", static_cast<cl_uint>(loaded_.pass.duty.member_sequences));
  set("spectrum", spectrum.buffer());
  set("mailboxes", handover_.mailboxes);
  general_.set("parked", handover_.parked);
}

void ColumnPass::enter(StepPlace place) {
  launch(general_, {.source = Station::in_register, .sink = Station::transform}, place, stripes_);
}

void ColumnPass::turn(Step step, StepPlace place) {
  if (waiting_) {
    launch(*waiting_, step, place, {stripes_.count + 1});
  } else {
    carry_without_waiting(step, place);
  }
}

void ColumnPass::leave(Step step, StepPlace place) {
  step.sink = Station::in_register;
  carry_without_waiting(step, place);
}

void ColumnPass::carry_without_waiting(Step step, StepPlace place) {
  launch(general_, step, place, stripes_);
  step.source = Station::parked;
  launch(general_, step, place, {stripes_.count, stripes_.pitch, 1});
}

void ColumnPass::launch(fft::PassKernel& kernel, Step step, StepPlace place, fft::Stripes stripes) {
  step.record = static_cast<cl_uint>(place.index);
  step.stamp = stamp_;
  stamp_ += stamps_per_launch_;
  stripes.members = place.members;
  kernel.set("step", step).set("report", place.report.buffer()).launch(stripes);
}

}  // namespace lehmer::bignum
