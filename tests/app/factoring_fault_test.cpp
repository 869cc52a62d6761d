// Faults and kills in both stages of P-1. Stage 2 finds each factor, so any wrong product would lose it.
#include <array>
#include <chrono>
#include <csignal>
#include <iostream>
#include <random>
#include <thread>

#include "support/sandbox.hpp"

namespace lehmer::app::test {
namespace {

class FactoringFaults : public Sandbox {
 protected:
  [[nodiscard]] std::uint64_t newest_save(const std::string& run) const {
    std::uint64_t newest = 0;
    for (const std::string& name : list("lehmer-work/checkpoints/" + run)) {
      if (name.ends_with(".ckpt")) newest = std::stoull(name);
    }
    return newest;
  }

  std::mt19937 random_{1};
};

TEST_F(FactoringFaults, OnTheDeviceNeverLoseTheFactor) {
  constexpr std::array kinds = {"drop", "data", "zero", "carry", "table", "repeat", "fail"};
  // With about how many launches each has.
  const std::array<std::pair<std::string, unsigned>, 4> kernels = {
      {{"along_terms", 20}, {"group_per_number", 4}, {"term_rows", 2000}, {"deferred_carries", 4000}}};
  unsigned injected = 0, caught = 0;
  for (unsigned run = 0; injected < campaign_size(8, 200); ++run) {
    ASSERT_LT(run, 400);
    clear();
    const auto& [kernel, launches] = kernels.at(run % kernels.size());
    Environment faults = device_faults(kinds.at(run % kinds.size()), 1 + random_() % launches, 1, random_());
    faults["FAULT_KERNEL"] = "lehmer_" + kernel;
    const Exit exit = lehmer(std::format("pm1 4133 --b1 2000 --b2 100k --json --arithmetic {}",
                                         run % 32 < 24 ? "double" : "fixed"),
                             faults);
    ASSERT_TRUE(ended_with(0, exit));
    ASSERT_EQ(exit.line()["factors"], R"(["11173615097","31410692543"])") << exit.err;
    if (exit.err.contains("injected")) ++injected;
    if (exit.line()["error-code"] != "00000000") ++caught;
  }
  std::cout << injected << " injected, " << caught << " caught, the rest harmless\n";
  EXPECT_GT(caught, 0);
}

// The memory changes between runs, and with it the plan of stage 2.
TEST_F(FactoringFaults, KillsLoseOnlyWhatWasNotSaved) {
  constexpr std::uint64_t stage1_iterations = 28'000;
  std::array<unsigned, 2> kills = {};
  for (bool is_done = true; kills[0] + kills[1] < campaign_size(6, 50) || !is_done;) {
    if (is_done) clear();
    const std::uint64_t saved = newest_save("pm1-9043-20000-1000000");
    const bool is_last = kills[0] + kills[1] == campaign_size(6, 50);
    Process process = start(
        std::format("pm1 9043 --b1 20k --b2 1M --engine gmp --verbose --checkpoint-every 0.01s --memory {}k",
                    150 << random_() % 3));
    process.wait_for("with a chance");
    const unsigned longest_run = saved < stage1_iterations ? 50 : 250;
    if (!is_last) std::this_thread::sleep_for(std::chrono::milliseconds(random_() % longest_run));
    const Exit exit = is_last ? process.wait() : process.stop(SIGKILL);
    EXPECT_TRUE(saved == 0 || exit.err.contains(std::format("resumed at iteration {} ", saved))) << exit.err;
    is_done = !results().empty();
    if (is_done) {
      ASSERT_EQ(results().size(), 1);
      ASSERT_THAT(results()[0]["factors"], HasSubstr("37268518009"));
    } else {
      ASSERT_EQ(exit.status, -SIGKILL) << exit.err;
      ++kills.at(exit.err.contains("stage 2 has") ? 1 : 0);
    }
  }
  std::cout << kills[0] << " kills in stage 1, " << kills[1] << " in stage 2\n";
}

}  // namespace
}  // namespace lehmer::app::test
