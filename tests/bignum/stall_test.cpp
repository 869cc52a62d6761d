// After a stall, machines and batches go on with kernels that never wait.
#include <atomic>

#include <lehmer/bignum/batch.hpp>

#include "machine_checks.hpp"
#include "squaring/transform_machine.hpp"
#include "support/next.hpp"

namespace {

std::atomic<bool> next_report_says_stalled = false;
std::atomic<unsigned> waiting_launches = 0;

}  // namespace

// These stand in front of the OpenCL library's, for the whole test program.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
  static const cl_uint one = 1;
  if (next_report_says_stalled.exchange(false)) pattern = &one;
  return NEXT(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size, waits, wait_list,
                                   event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local, cl_uint waits,
                              const cl_event* wait_list, cl_event* event) {
  const std::string name = cl::Kernel(kernel, true).getInfo<CL_KERNEL_FUNCTION_NAME>();
  if (name == "lockstep" || name == "columns_carry_waiting") ++waiting_launches;
  return NEXT(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, wait_list,
                                      event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace lehmer::bignum::test {
namespace {

unsigned waiting_launches_in_a_sound_run(Machine& machine) {
  waiting_launches = 0;
  expect_sequence_matches(machine, 40, 1);
  return waiting_launches;
}

void expect_recovery(Machine& machine) {
  EXPECT_GT(waiting_launches_in_a_sound_run(machine), 0);
  next_report_says_stalled = true;
  expect_stall([&] { machine.square(x, 40, 2); });
  EXPECT_EQ(waiting_launches_in_a_sound_run(machine), 0);
}

TEST(Stall, EndsAMachinesWaiting) {
  for (const bool plain : {false, true}) {
    SCOPED_TRACE(plain ? "a launch for each pass" : "in lockstep");
    const auto machine =
        make_fft_machine(216'091, fft::choose_device("auto"), {.engine = waiting_gpu, .plain = plain});
    EXPECT_EQ(machine->plan().ends_with("in lockstep"), !plain);
    expect_recovery(*machine);
    EXPECT_TRUE(machine->plan().ends_with("no waiting"));
  }
}

TEST(Stall, EndsABatchsWaiting) {
  constexpr std::uint32_t exponent = 400'009;
  Batch batch(fft::choose_device("auto"), Batch::length_for(exponent), 3, waiting_gpu);
  expect_recovery(*batch.join(exponent));
}

}  // namespace
}  // namespace lehmer::bignum::test
