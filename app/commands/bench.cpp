#include "commands/commands.hpp"
#include "input/values.hpp"
#include "output/json.hpp"
#include "output/log.hpp"
#include "output/units.hpp"
#include "primality/lucas_lehmer.hpp"
#include "primality/residue.hpp"
#include "system/signals.hpp"

namespace lehmer::app {
namespace {

constexpr double warm_up_seconds = 0.7;  // Also lets the blocks grow to their full size.
constexpr double timed_seconds = 2.5;

// Runs the test's own step for at least `seconds`, and returns the wall time per iteration.
double time_steps(Engine& engine, const Method& method, double seconds) {
  const Stopwatch clock;
  std::uint64_t done = 0;
  while (clock.seconds() < seconds) {
    throw_if_stop_requested();
    done += method.advance(engine, done, std::numeric_limits<std::uint64_t>::max());
  }
  return clock.seconds() / static_cast<double>(done);
}

std::string bench(const Job& job, const Backend& backend, bool json) {
  const std::uint32_t exponent = job.task.exponent;
  const LucasLehmer method(exponent);
  Engine engine(backend, job.task.number(), exponent, job.options.fft_length);
  double seconds = 0;
  engine.persist([&] {
    engine.machine().set(main_register, random_residue(exponent),
                         job.options.shift.value_or(random_shift(exponent)));
    time_steps(engine, method, warm_up_seconds);
    seconds = time_steps(engine, method, timed_seconds);
  });
  const bignum::Machine& machine = engine.machine();
  if (!json) {
    return fmt::format(
        "M{} on {}: {:.1f} µs per iteration with {} words, round-off {:.3f}. A whole test takes {}", exponent,
        engine.backend().name, 1e6 * seconds, machine.length(), machine.roundoff(),
        format_duration(seconds * exponent));
  }
  return to_line({{"exponent", exponent},
                  {"batch", 1},
                  {"device", engine.backend().name},
                  {"fft-length", machine.length()},
                  {"plan", machine.plan()},
                  {"us-per-iteration", 1e6 * seconds},
                  {"roundoff", machine.roundoff()}});
}

}  // namespace

ExitStatus bench_command(const Invocation& invocation) {
  const Settings settings = invocation.settings();
  const Job job = make_job(ll_task(parse_exponent(invocation.argument)), settings.test);
  for (const Backend& backend : choose_backends(settings.device_or_auto(), !job.needs_device())) {
    log::print(bench(job, backend, settings.json));
  }
  return ExitStatus::success;
}

}  // namespace lehmer::app
