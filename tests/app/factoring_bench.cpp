// Times both stages of P-1 beside plain squarings, for B1 = 1M and B2 = 100M. Stage 2 does its whole set-up
// and a second of blocks, and the rest is extrapolated. Compiling is left out.
//
//   factoring_bench [P [MEMORY...]]     such as: factoring_bench 136279841 all 20G 6G
#include <iostream>
#include <numeric>

#include "engine/residue.hpp"
#include "methods/stage1.hpp"
#include "methods/stage2.hpp"
#include "platform/signals.hpp"
#include "text/units.hpp"
#include "text/values.hpp"

namespace lehmer::app {
namespace {

constexpr Bounds timed_bounds{1'000'000, 100'000'000};
constexpr double primes_between_bounds = 5'761'455 - 78'498;

// Calls `advance` for a second, and returns the time for each unit of what it returns.
double seconds_each(const std::function<std::uint64_t()>& advance) {
  const Stopwatch clock;
  std::uint64_t done = 0;
  while (clock.seconds() < 1) done += advance();
  return clock.seconds() / static_cast<double>(done);
}

// Without a stage, of a plain squaring.
double seconds_per_step(const Backend& backend, std::uint32_t exponent, const Stage1* stage) {
  Engine engine(backend, "bench", exponent, 0);
  if (stage != nullptr) stage->configure(engine.options());
  std::uint64_t iteration = 0;
  const auto advance = [&] {
    const std::uint64_t steps = std::min<std::uint64_t>(engine.block_steps(), 4000);
    if (stage == nullptr) engine.execute_block(Instructions{Square{main_register, steps}}, steps);
    return stage == nullptr ? steps : stage->advance(engine, iteration++, steps);
  };
  double seconds = 0;
  engine.persist(
      [&] {
        engine.machine().set(main_register, random_residue(exponent), 0);
        engine.machine().square(main_register, 10, 0);
        seconds_each(advance);  // The blocks grow to their full size.
        seconds = seconds_each(advance);
      },
      [](const Fault&) { return Engine::Setback{}; });
  return seconds;
}

void time_stage2(const Backend& backend, std::uint32_t exponent, std::uint64_t memory, double squaring) {
  const Stage2Planner planner(exponent, backend, memory);
  if (!planner.has_plans()) refuse("stage 2 needs {}", format_bytes(planner.least_bytes()));
  const Stage2Plan& plan = planner.cheapest(timed_bounds);
  Stage2 stage(exponent, timed_bounds, plan, 0);
  Engine engine(backend, "bench", exponent, 0);
  stage.configure(engine.options());
  const auto measure = [&] {
    for (const Register target : {Register{0}, Register{1}})
      engine.machine().set(target, random_residue(exponent), 0);
    engine.execute(Stage2::trial(plan).prepare);
    stage.forget_device();
    const Stopwatch clock;
    std::uint64_t iteration = stage.advance(engine, 0, stage.iterations());
    const double set_up = clock.seconds(), left = static_cast<double>(stage.iterations() - iteration);
    const auto advance = [&] {
      const std::uint64_t done = stage.advance(engine, iteration, stage.iterations() - iteration);
      iteration += done;
      if (iteration == stage.iterations()) refuse("the exponent is too small for this device");
      return done;
    };
    const double total = set_up + left * seconds_each(advance);
    std::cout << std::format(
                     "stage 2 in {}: {:.3f} µs or {:.3f} squarings per prime (modelled {:.3f}); {:.1f} s "
                     "with {:.1f} s of set-up\n"
                     "  D = {}, {} terms, {} words, round-off {:.2f}, {}\n",
                     format_bytes(plan.bytes), 1e6 * total / primes_between_bounds,
                     total / primes_between_bounds / squaring,
                     planner.cost(plan, timed_bounds) / primes_between_bounds, total, set_up, plan.spacing,
                     plan.correlator.terms, engine.machine().length(), engine.machine().roundoff(),
                     engine.machine().plan())
              << std::flush;
  };
  engine.persist(measure, [](const Fault&) { return Engine::Setback{}; });
}

void run_bench(const std::vector<std::string>& arguments) {
  const std::uint32_t exponent =
      arguments.empty() ? 136'279'841 : checked_exponent(parse_exponent(arguments.front()));
  const Backend backend = choose_backends("auto", false, Arithmetic::automatic).front();
  const Stage1 stage1(exponent, timed_bounds.b1, 0);
  // A card slows down as it warms up, so squarings are timed on both sides.
  const double before = seconds_per_step(backend, exponent, nullptr),
               bit = seconds_per_step(backend, exponent, &stage1),
               squaring = std::midpoint(before, seconds_per_step(backend, exponent, nullptr));
  std::cout << std::format("{}\nsquaring: {:.1f} µs\nstage 1: {:.1f} µs or {:.3f} squarings per bit\n",
                           backend.name, 1e6 * squaring, 1e6 * bit, bit / squaring)
            << std::flush;
  for (std::size_t index = 1; index < arguments.size(); ++index) {
    const auto allowed =
        arguments[index] == "all" ? std::nullopt : std::optional(parse_memory(arguments[index]));
    time_stage2(backend, exponent, memory_for_stage2(backend, allowed), squaring);
  }
}

}  // namespace
}  // namespace lehmer::app

int main(int argc, char** argv) try {
  lehmer::app::run_bench({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
