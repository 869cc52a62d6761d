// Kernels whose groups wait for each other, against GMP.
#include <gtest/gtest.h>

#include "machine_checks.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum::test {
namespace {

struct Case {
  std::string name;
  std::uint32_t exponent;
  fft::Scheme columns, rows;
  bool in_lockstep = true;

  [[nodiscard]] fft::Design design(const fft::Target& target) const {
    return {.problem = fft::squaring_problem(2 * columns.length() * rows.length(), 1, target),
            .schemes = {columns, rows},
            .in_lockstep = in_lockstep};
  }
};

void PrintTo(const Case& tried, std::ostream* out) { *out << tried.exponent; }

fft::Runtime open_waiting_device() {
  return open_device(fft::choose_device("auto"), {.shape = fft::Shape::gpu, .groups_may_wait = true});
}

const Case groups_that_stay{"groups_that_stay", 1277, {{4, 4}, 2, 32}, {{2}, 32, 32}};

class Designs : public ::testing::TestWithParam<Case> {};

// The long call takes several launches.
TEST_P(Designs, MatchGmp) {
  const std::uint32_t exponent = GetParam().exponent;
  const fft::Runtime runtime = open_waiting_device();
  TransformMachine machine(exponent, runtime, GetParam().design(runtime.target()));
  expect_matches_gmp(machine);
  expect_sequence_matches(machine, 60, exponent - 1);
}

INSTANTIATE_TEST_SUITE_P(
    Waiting, Designs,
    ::testing::Values(groups_that_stay,
                      Case{"idle_items_and_a_partial_tile", 216'091, {{3, 8, 8}, 2, 64}, {{8, 4}, 8, 64}},
                      Case{"a_launch_for_each_pass", 216'091, {{4, 8}, 2, 32}, {{8, 6, 4}, 2, 64}, false}),
    [](const auto& tried) { return tried.param.name; });

// A 2 has the rows' own mark, so they wait for columns that never come.
TEST(Waiting, EndsInAStallIfPointsNeverArrive) {
  const fft::Runtime runtime = open_waiting_device();
  const fft::Spectrum spectrum(runtime, groups_that_stay.design(runtime.target()));
  const WordLayout layout(groups_that_stay.exponent, 2 * spectrum.problem().points);
  const CarryTables tables(layout, spectrum);
  const cl::Buffer origins = runtime.upload(tables.origins());
  Lockstep lockstep(runtime, spectrum, CarryStyle(layout));
  lockstep.set("origins", origins);
  lockstep.set("word_table", tables.word_table());
  Runway runway(runtime, 2);
  runtime.queue().enqueueFillBuffer(spectrum.buffer(), 2.0, 0, spectrum.buffer_bytes());
  runway.report.clear(2);
  lockstep.launch(runway, 1);
  runway.report.request();
  expect_stall([&] { runway.report.wait(false); });
}

}  // namespace
}  // namespace lehmer::bignum::test
