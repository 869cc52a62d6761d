#include "squaring/lockstep.hpp"

#include <bignum_kernels.hpp>

#include "planner/shared_kernel.hpp"

namespace lehmer::bignum {

Lockstep::Lockstep(const fft::Runtime& runtime, const fft::Spectrum& spectrum, const CarryStyle& style)
    : groups_(lockstep_groups(spectrum.passes().front(), spectrum.passes().back(), runtime.target())),
      stamps_per_step_(stamps_per_step(spectrum, style, runtime.target())),
      kernel_(both_passes(runtime, "lockstep", spectrum,
                          with_entry(carry_hooks(spectrum, style, runtime.target(), true)))),
      handover_(runtime, spectrum, 1),
      steps_{{{runtime, most_steps, CL_MEM_READ_ONLY}, {runtime, most_steps, CL_MEM_READ_ONLY}}} {
  kernel_.set("mailboxes", handover_.mailboxes);
}

fft::Hooks Lockstep::with_entry(fft::Hooks hooks) const {
  hooks.entry = kernels::lockstep;
  hooks.definitions.insert(
      {{"GROUPS", std::to_string(groups_)}, {"STAMPS_PER_STEP", std::to_string(stamps_per_step_)}});
  hooks.parameters.insert({{"steps", "const global Step *"}, {"step_count", "uint"}});
  return hooks;
}

void Lockstep::launch(Chain& chain, const CarryTables& tables, std::size_t steps, const Report& report) {
  const MirroredBuffer<Step>& table = steps_[launches_++ % 2];
  for (Step& step : table.on_host().first(steps)) step = tables.subtracting(chain.plan_step());
  table.send(0, steps);
  kernel_.set("steps", table.on_device())
      .set("step_count", static_cast<cl_uint>(steps))
      .set("step", Step{.record = 1, .stamp = stamp_})
      .set("report", report.buffer())
      .launch({.count = groups_});
  stamp_ += steps * stamps_per_step_;
}

}  // namespace lehmer::bignum
