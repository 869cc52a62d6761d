#include <lehmer/bignum/tuning.hpp>

#include <algorithm>
#include <chrono>

#include "planner/shared_kernel.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"
#include "tuning/winners.hpp"

namespace lehmer::bignum {
namespace {

constexpr std::size_t lengths_tried = 4, splits_tried = 3, schemes_tried = 6;
constexpr double sample_seconds = 0.2;
constexpr int samples = 3;
constexpr double least_gain = 1.01;  // Less than this is noise.

double seconds_for(Machine& machine, std::uint64_t steps) {
  const auto start = std::chrono::steady_clock::now();
  machine.square(Register{0}, steps, 2);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

class Contest {
 public:
  Contest(std::uint32_t exponent, const fft::Runtime& runtime,
          const std::function<void(const PlanTiming&)>& on_timing)
      : exponent_(exponent),
        runtime_(runtime),
        on_timing_(on_timing),
        value_(gmp_randclass(gmp_randinit_default).get_z_bits(exponent)) {}

  [[nodiscard]] PlanTiming time(const fft::Design& design) const {
    TransformMachine machine(exponent_, runtime_, design);
    machine.set(Register{0}, value_, exponent_ / 3);
    seconds_for(machine, 2);  // Compiles.
    std::uint64_t steps = 4;
    while (seconds_for(machine, steps) < sample_seconds) steps *= 2;
    double least = std::numeric_limits<double>::infinity();
    for (int sample = 0; sample < samples; ++sample) least = std::min(least, seconds_for(machine, steps));
    PlanTiming timing{machine.length(), machine.plan(), least / static_cast<double>(steps)};
    if (on_timing_) on_timing_(timing);
    return timing;
  }

  // A design that fails a check, or that the driver refuses, just loses.
  void enter(const std::vector<fft::Design>& designs) {
    for (const fft::Design& design : designs) {
      try {
        const double seconds = fft::translating_errors([&] { return time(design).seconds; });
        if (seconds < least_seconds_) std::tie(leader_, least_seconds_) = std::pair(design, seconds);
      } catch (const CheckFailure&) {
        continue;
      } catch (const fft::Error&) {
        continue;
      }
    }
  }

  [[nodiscard]] const std::optional<fft::Design>& leader() const { return leader_; }

 private:
  std::uint32_t exponent_;
  const fft::Runtime& runtime_;
  const std::function<void(const PlanTiming&)>& on_timing_;
  mpz_class value_;
  std::optional<fft::Design> leader_;
  double least_seconds_ = std::numeric_limits<double>::infinity();
};

std::vector<fft::Design> rivals_at_its_length(const fft::Design& design, const fft::Target& target) {
  if (!design.in_lockstep) return other_splits(design, splits_tried, target);
  const std::vector<fft::Design> ranked = rank_lockstep_designs(design.problem, target);
  return {ranked.begin() + 1, std::ranges::next(ranked.begin() + 1, schemes_tried, ranked.end())};
}

// First the length and its split, then each pass's scheme in turn. In lockstep those go together.
fft::Design find_fastest(Contest& contest, std::vector<fft::Design> designs, const fft::Target& target) {
  designs.resize(std::min(designs.size(), lengths_tried));
  contest.enter(designs);
  for (const fft::Design& design : designs) contest.enter(rivals_at_its_length(design, target));
  const auto leader = [&] { return contest.leader().value_or(designs.front()); };
  for (std::size_t pass = 0; pass < leader().schemes.size() && !leader().in_lockstep; ++pass)
    contest.enter(other_schemes(leader(), pass, schemes_tried, target));
  return leader();
}

}  // namespace

std::optional<Tuning> tune(std::uint32_t exponent, const fft::Device& device, const fft::Options& options,
                           const std::function<void(const PlanTiming&)>& on_timing) {
  validate_fft_request(exponent, 0);
  if (shared_length(exponent) <= longest_coarse_length || prefers_batch_of_one(exponent, device, options))
    return std::nullopt;
  return fft::translating_errors([&] {
    const fft::Runtime runtime = open_device(device, options);
    const std::vector<fft::Design> designs = rank_designs(exponent, {}, runtime.target());
    const fft::Design& untuned = designs.front();
    const StoredWinner stored(options.cache_folder, runtime, untuned);
    const auto store = [&](const fft::Design& design) {
      if (!stored.store(design))
        throw fft::Error("cannot store tuned plans in the cache folder \"" + options.cache_folder.string() +
                         '"');
    };
    store(stored.design_for(0));  // What is there already: this fails now, and not after minutes.

    Contest contest(exponent, runtime, on_timing);
    const fft::Design fastest = find_fastest(contest, designs, runtime.target());
    // The least of many timings is partly luck, so the two meet again.
    Tuning tuning{contest.time(untuned), contest.time(fastest)};
    const bool gains =
        tuning.best.plan != tuning.untuned.plan && tuning.best.seconds * least_gain < tuning.untuned.seconds;
    store(gains ? fastest : untuned);
    if (!gains) tuning.best = tuning.untuned;
    return tuning;
  });
}

}  // namespace lehmer::bignum
