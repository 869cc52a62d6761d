// What is done with a tuned plan once it is stored.
#include "tuning/winners.hpp"

#include <unistd.h>

#include <fstream>

#include "machine_checks.hpp"
#include "planner/shared_kernel.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum::test {
namespace {

namespace fs = std::filesystem;

class Winners : public ::testing::Test {
 protected:
  static constexpr std::uint32_t exponent = 2'000'003;

  ~Winners() override { fs::remove_all(folder); }

  [[nodiscard]] std::string plan_of(const fft::Design& design) const {
    return to_string(arrange_passes(design, runtime.target()));
  }

  const fs::path folder = fs::temp_directory_path() / ("lehmer-winners-" + std::to_string(getpid()));
  const fft::Device device = fft::choose_device("auto");
  const fft::Runtime runtime = open_device(device, {});
  const fft::Design untuned = rank_designs(exponent, {}, runtime.target()).front();
  const fft::Design plain = rank_designs(exponent, {.plain = true}, runtime.target()).front();
  const fft::Design rival = other_splits(plain, 1, runtime.target()).at(0);
  const StoredWinner stored{folder, runtime, untuned};
};

TEST_F(Winners, AreUsedUnlessTurnedOff) {
  ASSERT_TRUE(stored.store(rival));
  const auto machine = make_fft_machine(exponent, device, {.engine = {.cache_folder = folder}});
  EXPECT_TRUE(machine->plan().starts_with(plan_of(rival))) << machine->plan();
  expect_matches_gmp(*machine);
  EXPECT_TRUE(make_fft_machine(exponent, device, {.engine = {.cache_folder = folder}, .plain = true})
                  ->plan()
                  .starts_with(plan_of(plain)));
}

TEST_F(Winners, AreIgnoredIfUnsafeUnknownOrDamaged) {
  ASSERT_TRUE(stored.store(rival));
  EXPECT_EQ(plan_of(stored.design_for(exponent)), plan_of(rival));
  EXPECT_EQ(plan_of(stored.design_for(largest_safe_exponent(2 * rival.problem.points) + 1)),
            plan_of(untuned));

  for (const fs::directory_entry& file : fs::directory_iterator(folder))
    std::ofstream(file.path(), std::ios::app) << "2 1 8\n";
  EXPECT_EQ(plan_of(stored.design_for(exponent)), plan_of(untuned));

  fft::Design unknown = rival;
  unknown.schemes.front().radices = {rival.schemes.front().length(), 17};
  ASSERT_TRUE(stored.store(unknown));
  EXPECT_EQ(plan_of(stored.design_for(exponent)), plan_of(untuned));
}

TEST_F(Winners, RememberLockstepWhereGroupsMayWait) {
  const fft::Runtime waiting = open_device(device, {.shape = fft::Shape::gpu, .groups_may_wait = true});
  const fft::Runtime impatient = open_device(device, {.shape = fft::Shape::gpu, .groups_may_wait = false});
  const fft::Design launched = rank_designs(86'243, {}, impatient.target()).front();
  const fft::Design winner = rank_lockstep_designs(launched.problem, waiting.target()).at(1);
  ASSERT_TRUE(StoredWinner(folder, waiting, launched).store(winner));

  const fft::Design found = StoredWinner(folder, waiting, launched).design_for(86'243);
  EXPECT_TRUE(found.in_lockstep && found.schemes == winner.schemes);
  EXPECT_FALSE(StoredWinner(folder, impatient, launched).design_for(86'243).in_lockstep);
}

}  // namespace
}  // namespace lehmer::bignum::test
