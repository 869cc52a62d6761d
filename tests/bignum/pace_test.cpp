// The length of launches, on imagined devices.
#include "squaring/pace.hpp"

#include <gtest/gtest.h>

#include <random>

namespace lehmer::bignum::test {
namespace {

using namespace std::chrono_literals;

// It takes as long for a wave of members as for one.
struct Device {
  std::chrono::microseconds step;
  std::size_t wave;

  Pace::Clock::duration fly(Pace& pace, std::size_t members, std::size_t most_steps = SIZE_MAX) const {
    const std::size_t steps = std::min(pace.steps(members), most_steps);
    const Pace::Clock::duration launch = step * steps * ((members - 1) / wave + 1);
    pace.observe(steps, launch + 200us, members);
    return launch;
  }
};

TEST(Pace, GrowsStepByStepAndShrinksAtOnce) {
  Pace pace;
  const std::size_t first = pace.steps();
  pace.observe(first, 1us);
  EXPECT_EQ(pace.steps(), 2 * first);
  for (int flight = 0; flight < 20; ++flight) pace.observe(pace.steps(), pace.steps() * 100us);
  EXPECT_EQ(pace.steps(), 150);
  pace.observe(pace.steps(), 60s);
  EXPECT_EQ(pace.steps(), 1);
}

TEST(Pace, KeepsLaunchesShortAsMembersComeAndGo) {
  std::mt19937 random(1);
  for (const Device& device : {Device{4us, 1}, Device{300us, 1}, Device{4us, 132}, Device{400us, 30}}) {
    Pace pace;
    for (int flight = 0; flight < 2000; ++flight) {
      const std::size_t members = 1 + random() % 64;
      for (auto repeats = random() % 8; repeats > 0; --repeats) ASSERT_LT(device.fly(pace, members), 50ms);
    }
  }
}

TEST(Pace, ReachesLongLaunchesAndKeepsThemAfterAShortOne) {
  const Device device{4us, 1};
  Pace pace;
  for (int flight = 0; flight < 15; ++flight) device.fly(pace, 8);
  device.fly(pace, 8, 1);
  EXPECT_GT(device.fly(pace, 8), 14ms);
  device.fly(pace, 1, 1);
  EXPECT_GT(device.fly(pace, 8), 14ms);
}

}  // namespace
}  // namespace lehmer::bignum::test
