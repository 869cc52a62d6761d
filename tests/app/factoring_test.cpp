// P-1 factoring, against published factors and chances, and against a direct computation.
#include <csignal>
#include <random>

#include "methods/factor_chance.hpp"
#include "methods/factors.hpp"
#include "methods/stage2.hpp"
#include "support/sandbox.hpp"

namespace lehmer::app::test {
namespace {

using ::testing::ElementsAre;

// What stage 1, and the numbers from B1 to `last` that `counts` accepts, bring out of 2^p - 1.
mpz_class direct_gcd(unsigned exponent, unsigned b1, unsigned last, bool (*counts)(std::uint64_t)) {
  const mpz_class modulus = (mpz_class(1) << exponent) - 1;
  mpz_class power = 1, x;
  for (unsigned number = 2; number <= b1; ++number) power = lcm(power, mpz_class(number));
  power *= 2 * exponent;
  mpz_powm(x.get_mpz_t(), mpz_class(3).get_mpz_t(), power.get_mpz_t(), modulus.get_mpz_t());
  mpz_class product = x - 1, value = x;
  for (unsigned number = 2; number <= last; ++number) {
    value = value * x % modulus;
    if (number > b1 && counts(number)) product = product * (value - 1) % modulus;
  }
  return gcd(product, modulus);
}

class Factoring : public Sandbox {
 protected:
  static mpz_class product_of_factors(const Line& line) {
    mpz_class product = 1;
    for (unsigned index = 0; line[std::format("factors/{}", index)] != "absent"; ++index) {
      const mpz_class factor(line[std::format("factors/{}", index)]);
      EXPECT_NE(mpz_probab_prime_p(factor.get_mpz_t(), 25), 0) << factor;
      product *= factor;
    }
    return product;
  }

  std::vector<std::string> work(const std::string& lines) {
    write("worktodo.txt", lines);
    EXPECT_TRUE(ended_with(0, lehmer("work --engine gmp")));
    EXPECT_EQ(read("worktodo.txt"), "");
    std::vector<std::string> done;
    for (const Line& line : results("results.txt"))
      done.push_back(line["worktype"] + " " + line["exponent"] + " " + line["status"]);
    return done;
  }
};

TEST_F(Factoring, FindsPublishedFactors) {
  EXPECT_EQ(json("pm1 1097 --b1 3 --b2 709 --engine gmp")["factors"], R"(["980719","4666639"])");
  EXPECT_EQ(json("pm1 4133 --b1 23 --b2 2099 --engine gmp")["factors"], R"(["11173615097"])");
  EXPECT_EQ(json("pm1 44159 --b1 23 --b2 31 --engine gmp")["factors"], R"(["1511297617"])");
  const Line line = json("pm1 1097 --b1 0.8k --b2 0 --factors 980719 --engine gmp");
  EXPECT_EQ(line["status"] + line["worktype"] + line["b1"] + line["b2"], "FP-1800absent");
  EXPECT_EQ(line["factors"] + line["known-factors"], R"(["4666639"]["980719"])");
}

// The polynomial also covers composite numbers, and up to half a spacing past B2.
TEST_F(Factoring, FindsWhatADirectComputationFinds) {
  std::mt19937 random(1);
  unsigned in_stage2 = 0;
  for (const unsigned exponent : prime_exponents(200, campaign_size(500, 3000), 1000)) {
    const unsigned b1 = 2 + random() % (1U << random() % 9), b2 = b1 + 1 + random() % (1U << random() % 15);
    const std::string command =
        std::format("pm1 {} --b1 {} --b2 {} --engine gmp --memory {}k", exponent, b1, b2, 20 << random() % 5);
    const mpz_class found = product_of_factors(json(command));
    const mpz_class covered = direct_gcd(exponent, b1, b2, is_prime);
    const mpz_class near = direct_gcd(exponent, b1, std::max(b2, 156U) * 11 / 10,
                                      [](std::uint64_t number) { return number % 2 == 1; });
    EXPECT_TRUE(found % covered == 0 && near % found == 0) << command << ": " << found << ", " << covered;
    if (covered != direct_gcd(exponent, b1, 0, is_prime)) ++in_stage2;
  }
  EXPECT_GE(in_stage2, 5);
}

// Modulo this factor of M1097, x has the order 709.
TEST(Stage2, CoversAPrimeAtEveryPlaceInABlock) {
  const mpz_class factor = 4666639, modulus = (mpz_class(1) << 1097U) - 1;
  mpz_class x;
  mpz_powm_ui(x.get_mpz_t(), mpz_class(3).get_mpz_t(), 6 * 1097, modulus.get_mpz_t());
  const auto finds = [&](const Stage2Plan& plan, const Bounds& bounds, std::uint64_t first_iteration) {
    const Stage2 stage(1097, bounds, plan, 0);
    Engine engine(gmp_backend(), "", 1097, 0);
    stage.configure(engine.options());
    engine.persist([&] {
      engine.machine().set(Register{0}, 1, 0);
      engine.machine().set(Register{1}, x, 0);
      for (std::uint64_t done = first_iteration; done < stage.iterations();)
        done += stage.advance(engine, done, stage.iterations() - done);
    });
    return engine.machine().get(Register{0}) % factor == 0;
  };
  for (const Stage2Plan& plan : {Stage2Plan{6, {8, 1}}, Stage2Plan{30, {16, 4}}, Stage2Plan{42, {16, 6}}}) {
    for (std::uint64_t b1 = 400; b1 < 709; b1 += 4) {
      EXPECT_TRUE(finds(plan, {b1, 709}, 0)) << plan.spacing << " from " << b1;
      EXPECT_TRUE(finds(plan, {b1, 1400}, (708 - b1) / 100)) << plan.spacing << " from " << b1;
    }
    EXPECT_FALSE(finds(plan, {400, 709 - plan.spacing}, 0));
    EXPECT_FALSE(finds(plan, {709 + plan.spacing, 1400}, 0));
    EXPECT_TRUE(finds(plan, {400, 13 * 709}, 0));  // Only as that multiple.
  }
}

TEST(Factors, AreSplitAndNeverTheNumberItself) {
  EXPECT_THAT(factors_in(0, pm1_spec(29, {}, {}), {100, 100}), ElementsAre(233, 1103, 2089));
  EXPECT_THAT(factors_in(0, pm1_spec(29, {233}, {}), {100, 100}), ElementsAre(1103, 2089));
  EXPECT_THAT(factors_in(0, pm1_spec(29, {233, 1103}, {}), {100, 100}), ElementsAre());
  EXPECT_THAT(factors_in(0, pm1_spec(13, {}, {}), {100, 100}), ElementsAre());
}

TEST(FactorChance, IsAsPublished) {
  struct Row {
    std::uint32_t exponent;
    double bits;
    Bounds bounds;
    double percent;
  };
  for (const Row& row :
       {Row{30'000'000, 72, {111'000, 3'610'000}, 2.56}, Row{30'000'000, 72, {178'000, 43'800'000}, 4.45},
        Row{110'000'000, 77, {386'000, 15'100'000}, 3.01}, Row{110'000'000, 77, {960'000, 98'300'000}, 4.78},
        Row{332'000'000, 81, {1'120'000, 50'700'000}, 3.45}}) {
    EXPECT_NEAR(100 * factor_chance(row.exponent, row.bits, row.bounds), row.percent, row.percent / 10);
  }
}

TEST(FactorChance, BoundsGrowWithMemoryAndWithWhatAFactorSaves) {
  const Backend device{.device = fft::Device()};
  const auto bounds = [&](std::uint64_t gigabytes, double tests) {
    return choose_bounds(136'279'841, {.factored_to = 77, .tests_saved = tests},
                         {136'279'841, device, gigabytes << 30U});
  };
  EXPECT_FALSE(bounds(0, 1).has_stage2());
  EXPECT_GT(bounds(6, 1).b2, bounds(6, 1).b1);
  EXPECT_GT(bounds(70, 1).b2, 3 * bounds(6, 1).b2);
  EXPECT_GT(bounds(70, 2).b1, bounds(70, 1).b1);
}

TEST_F(Factoring, GoesOnFromASmallerB1) {
  EXPECT_EQ(json("pm1 4133 --b1 2000 --b2 0 --engine gmp")["status"], "NF");
  const Exit exit = lehmer("pm1 4133 --b1 2099 --b2 0 --engine gmp");
  EXPECT_THAT(exit.err, HasSubstr("going on from B1 = 2000"));
  EXPECT_EQ(exit.out, "M4133 has the factor 11173615097. P-1 with B1 = 2099\n");
  EXPECT_EQ(results().size(), 2);
}

TEST_F(Factoring, TimesALongRunAndKeepsItsBoundsOverASignal) {
  write("worktodo.txt", "B1=140000;Pfactor=1,2,44497,-1,40,100\n");
  const auto bounds_of_a_run = [&](const std::string& memory, const std::string& news) {
    Process process = start("work --engine gmp --verbose --memory " + memory);
    process.wait_for("with a chance of");
    wait_until([&] { return fs::exists(path("checkpoints/pm1-44497-140000-auto/progress.json")); });
    const Exit exit = process.stop(SIGTERM);
    EXPECT_THAT(exit.err, HasSubstr(news));
    const std::size_t first = exit.err.find("B2 = ");
    return exit.err.substr(first, exit.err.find(',', first) - first);
  };
  const std::string first = bounds_of_a_run("2M", "a block of stage 2 takes");
  EXPECT_THAT(lehmer("status").out, HasSubstr("paused    P-1 M44497, stage 1"));
  EXPECT_EQ(bounds_of_a_run("500k", "resumed at iteration"), first);
}

TEST_F(Factoring, RefusesWhatCannotWork) {
  for (const auto& [options, hint] :
       std::map<std::string, std::string>{{"--b1 1", "from 2 to"},
                                          {"--b1 2000M", "from 2 to"},
                                          {"--b2 1000000G", "at most"},
                                          {"--b1 many", "like 50000"},
                                          {"--factored-to 200", "impossible"},
                                          {"--factors 7", "does not divide"},
                                          {"--memory 20", "like 500M"},
                                          {"--memory 1M --engine gmp", "at least --memory"}}) {
    const Exit exit = lehmer("pm1 136279841 " + options);
    EXPECT_TRUE(ended_with(2, exit)) << options;
    EXPECT_THAT(exit.err, HasSubstr(hint));
  }
  EXPECT_FALSE(fs::exists(path("lehmer-work")));
}

TEST_F(Factoring, RunsFromAConfigOnce) {
  write("tests.toml",
        "engine = \"gmp\"\nkind = \"pm1\"\nexponent = [1277, 4133]\nb1 = 23\nb2 = \"2.1k\"\nmemory = \"1M\"");
  EXPECT_THAT(lehmer("run tests.toml").err, HasSubstr("1 with a factor, 1 with no factor"));
  EXPECT_THAT(lehmer("run tests.toml").err, HasSubstr("2 tests, finished earlier"));
  EXPECT_EQ(results().size(), 2);
  EXPECT_THAT(lehmer("status").out, HasSubstr("M1277: no factor. P-1 with B1 = 23, B2 = 2100"));
}

TEST_F(Factoring, RunsWorkLines) {
  const std::string aid(32, 'A');
  EXPECT_THAT(work("Pminus1=" + aid +
                   ",1,2,4133,-1,23,2099,60,23\r\npfactor=N/A,1,2,1277,-1,60,1.3\n"
                   "B1=3,B2=709;Pfactor=1,2,1097,-1,10,2,\"980719\"\n"),
              ElementsAre("P-1 4133 F", "P-1 1277 NF", "P-1 1097 F"));
  EXPECT_EQ(results("results.txt")[0]["aid"], aid);
  EXPECT_EQ(results("results.txt")[2]["factors"], R"(["4666639"])");
}

TEST_F(Factoring, TakesTheNextLineDuringALongGcd) {
  EXPECT_THAT(work("Pminus1=1,2,20996011,-1,2,0\nPminus1=1,2,4133,-1,23,2099\n"),
              ElementsAre("P-1 4133 F", "P-1 20996011 NF"));
  EXPECT_EQ(read("worktodo.txt"), "");
}

TEST_F(Factoring, ComesOnceBeforeATestThatOwesIt) {
  EXPECT_THAT(
      work("B1=23,B2=2099;PRP=1,2,4133,-1,30,1\nPfactor=1,2,1277,-1,60,1\nTest=1277,60,0\nTest=1279,60,0\n"),
      ElementsAre("P-1 4133 F", "P-1 1277 NF", "LL 1277 C", "P-1 1279 NF", "LL 1279 P"));
  EXPECT_EQ(work("B1=23,B2=2099;PRP=1,2,4133,-1,30,1\n").size(), 5);
}

}  // namespace
}  // namespace lehmer::app::test
