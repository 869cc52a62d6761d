#include "run/factoring_run.hpp"

#include <lehmer/bignum/mersenne.hpp>

#include "methods/factor_chance.hpp"
#include "methods/factors.hpp"
#include "methods/stage1.hpp"
#include "methods/stage2.hpp"
#include "platform/threads.hpp"
#include "run/factoring_bounds.hpp"
#include "text/units.hpp"

namespace lehmer::app {
namespace {

// Unwinds stage 2 once stage 1 has turned out to be enough.
struct FoundInStage1 {
  std::vector<mpz_class> factors;
};

}  // namespace

FactoringRun::FactoringRun(const Job& job, const Backend& backend, const RunContext& context,
                           const CheckpointFolder& checkpoints)
    : job_(job),
      spec_(job.spec),
      backend_(backend),
      context_(context),
      checkpoints_(checkpoints),
      kept_(context.folder.folder_of(std::format("pm1-{}.stage1", spec_.exponent))),
      memory_(memory_for_stage2(backend, job.options.memory)),
      state_{.test = spec_.key(), .exponent = spec_.exponent, .on_gpu = backend.is_gpu} {
  state_.residues.assign(2, bignum::reduce(usual_base, spec_.exponent));
  if (std::optional<State> saved = checkpoints_.load(state_, UINT64_MAX)) state_ = std::move(*saved);
}

State FactoringRun::kept_state(std::uint64_t b1) const {
  return {.test = std::format("pm1-{}", spec_.exponent),
          .exponent = spec_.exponent,
          .iteration = b1,
          .residues = {state_.residues.front()}};
}

void FactoringRun::start_anew() {
  state_.bounds = settle_bounds(job_, backend_, planner());
  const std::uint64_t b1 = state_.bounds.b1;
  const std::optional<State> earlier = job_.options.again ? std::nullopt : kept_.load(kept_state(0), b1);
  if (!earlier || Stage1::cost(b1, earlier->iteration) > Stage1::cost(b1)) return;
  state_.earlier_b1 = earlier->iteration;
  state_.residues.assign(2, earlier->residues.front());
  log::write(context_.level_of_news(),
             std::format("{}: going on from B1 = {}", spec_.name(), state_.earlier_b1));
}

Ending FactoringRun::run() {
  context_.overview.begin(job_, backend_, 1, state_.iteration);
  if (state_.bounds.b1 == 0) {
    start_anew();
  } else {
    if (state_.bounds.has_stage2()) require_stage2(planner());
    log::info("{}: resumed at iteration {} on {}", spec_.name(), state_.iteration, backend_.name);
  }
  const Bounds bounds = state_.bounds, of_stage1{bounds.b1, bounds.b1};
  const double factored_to = spec_.factoring.factored_to.value_or(usual_factoring_depth(spec_.exponent));
  log::info("{}: {}, with a chance of {:.2f}% for a factor above {} bits", spec_.name(), to_string(bounds),
            100 * factor_chance(spec_.exponent, factored_to, bounds), factored_to);

  auto stage1 = await(detach([p = spec_.exponent, b1 = bounds.b1, earlier = state_.earlier_b1] {
    return std::make_unique<Stage1>(p, b1, earlier);
  }));
  const std::uint64_t first_of_stage2 = stage1->iterations() + 1;
  if (state_.iteration < first_of_stage2) {
    run_stage(std::move(stage1));
    keep_stage1();
    const mpz_class x = state_.residues.front();
    state_.iteration = first_of_stage2;
    state_.residues = {bignum::reduce(x - 1, spec_.exponent), x};
  }
  if (bounds.has_stage2()) {
    if (spec_.factoring.is_content_with_one_factor())
      first_gcd_ = start_gcd(state_.residues.back() - 1, of_stage1);
    try {
      run_stage2(first_of_stage2);
    } catch (FoundInStage1& found) {
      return end_with(of_stage1, std::move(found.factors));
    }
  }
  context_.overview.show_stage(job_, "taking the GCD");
  context_.leave_device();
  return end_with(bounds, await(start_gcd(state_.residues.front(), bounds)));
}

void FactoringRun::run_stage(std::unique_ptr<Method> stage) {
  ProofPoints no_points;
  const Stopwatch clock;
  const std::string_view name = stage->stage();
  const std::uint64_t first = state_.iteration;
  TestRun run(
      job_, backend_, state_, checkpoints_, no_points,
      [this](const ProgressNote& note, bool is_delayed) {
        context_.overview.advance(job_, note, is_delayed);
        look_at_first_gcd();
      },
      std::move(stage));
  const auto take_state = [&] {
    state_ = run.good_state();
    ending_.faults = run.engine().faults();
  };
  try {
    ending_ = run.run(context_.level_of_news());
  } catch (...) {
    take_state();
    throw;
  }
  take_state();
  log::detail("{}: {} took {:.2f} s for {}, {:.2f} µs each without delays, with round-off {:.3f}",
              spec_.name(), name, clock.seconds(), format_count(state_.iteration - first, "iteration"),
              1e6 * ending_.seconds_per_iteration, ending_.roundoff);
}

// Work lines that only want a factor come by the thousand, and nobody extends those.
void FactoringRun::keep_stage1() const {
  if (spec_.factoring.tests_saved) return;
  try {
    kept_.save(kept_state(state_.bounds.b1), CheckpointFolder::Trust::checked);
  } catch (const std::system_error& error) {
    log::warning("{}: the end of stage 1 was not kept for a larger B1: {}", spec_.name(), error.what());
  }
}

// Only trying tells how much of a device's memory is free.
void FactoringRun::run_stage2(std::uint64_t first_iteration) {
  while (true) {
    const Stage2Plan plan = planner().cheapest(state_.bounds);
    log::detail("{}: stage 2 has D = {}, a ring of {} terms, and {}", spec_.name(), plan.spacing,
                plan.correlator.terms, format_bytes(plan.bytes));
    const std::uint64_t before = state_.iteration;
    try {
      return run_stage(std::make_unique<Stage2>(spec_.exponent, state_.bounds, plan, first_iteration));
    } catch (const PersistentFault& fault) {
      memory_ = plan.bytes / 2;
      if (state_.iteration != before || !ending_.faults.contains(fault::device) || !planner().has_plans())
        throw;
      log::warning("{}: {}; trying stage 2 with {}", spec_.name(), fault.what(), format_bytes(memory_));
      state_.faults.erase(fault::device);
    }
  }
}

void FactoringRun::look_at_first_gcd() {
  if (!first_gcd_.valid() || first_gcd_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  if (Factors factors = first_gcd_.get(); !factors.empty()) throw FoundInStage1{std::move(factors)};
}

std::future<FactoringRun::Factors> FactoringRun::start_gcd(mpz_class residue, const Bounds& bounds) const {
  return detach(
      [residue = std::move(residue), spec = spec_, bounds] { return factors_in(residue, spec, bounds); });
}

Ending FactoringRun::end_with(const Bounds& bounds, Factors factors) {
  ending_.is_complete = true;
  ending_.verdict = {.bounds = bounds, .factors = std::move(factors)};
  return ending_;
}

}  // namespace lehmer::app
