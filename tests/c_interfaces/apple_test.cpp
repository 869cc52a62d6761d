#include <clFFT.h>

#include <numbers>

#include "fixture.hpp"

namespace lehmer::test {
namespace {

class Apple : public OnDevice {
 protected:
  ~Apple() override { clFFT_DestroyPlan(plan_); }

  cl_int create(clFFT_Dim3 extents, clFFT_Dimension dim, clFFT_DataFormat format) {
    cl_int status = 1;
    clFFT_DestroyPlan(plan_);
    plan_ = clFFT_CreatePlan(context_(), extents, dim, format, &status);
    EXPECT_EQ(plan_ != nullptr, status == CL_SUCCESS);
    return status;
  }

  clFFT_Plan plan_ = nullptr;
};

TEST_F(Apple, InterleavedTransformsAreUnscaledAndHonourEvents) {
  ASSERT_EQ(create({16, 1, 1}, clFFT_1D, clFFT_InterleavedComplexFormat), 0);
  const Points signal = random_signal(3 * 16);
  const cl::Buffer input = upload_interleaved<float>(signal);
  const cl::Buffer output = upload_interleaved<float>(Points(signal.size()));
  expect_gated(output, [&](cl_command_queue queue, cl_event* gate, cl_event* done) {
    EXPECT_EQ(clFFT_ExecuteInterleaved(queue, plan_, 3, clFFT_Forward, input(), output(), 1, gate, done), 0);
  });
  EXPECT_LT(error_of(download_interleaved<float>(output), forward(signal, {16})), 1e-6);
  ASSERT_EQ(
      clFFT_ExecuteInterleaved(queue_(), plan_, 3, clFFT_Inverse, output(), output(), 0, nullptr, nullptr),
      0);
  EXPECT_LT(error_of(download_interleaved<float>(output), scaled(signal, 16)), 1e-6);
}

TEST_F(Apple, PlanarTransformsInThreeDimensions) {
  ASSERT_EQ(create({8, 4, 3}, clFFT_3D, clFFT_SplitComplexFormat), 0);
  const Points signal = random_signal(8 * 4 * 3);
  const std::vector<cl::Buffer> data = upload_planar<float>(signal);
  ASSERT_EQ(clFFT_ExecutePlannar(queue_(), plan_, 1, clFFT_Inverse, data[0](), data[1](), data[0](),
                                 data[1](), 0, nullptr, nullptr),
            0);
  EXPECT_LT(error_of(download_planar<float>(data), backward(signal, {8, 4, 3})), 1e-6);
  EXPECT_EQ(
      clFFT_ExecuteInterleaved(queue_(), plan_, 1, clFFT_Forward, data[0](), data[0](), 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

TEST_F(Apple, TwistsMatchADirectComputation) {
  constexpr std::size_t rows = 1 << 20, columns = 37, first_row = 999'999, row_count = 3;
  ASSERT_EQ(create({16, 1, 1}, clFFT_1D, clFFT_InterleavedComplexFormat), 0);
  const Points signal = random_signal((row_count + 1) * columns);
  const auto twisted = [&](int sign) {
    Points result = signal;
    for (std::size_t j = 0; j < row_count; ++j) {
      for (std::size_t i = 0; i < columns; ++i) {
        result[j * columns + i] *=
            std::polar(1.0L, sign * 2.0L * std::numbers::pi * i * (first_row + j) / (rows * columns));
      }
    }
    return result;
  };
  const cl::Buffer array = upload_interleaved<float>(signal);
  ASSERT_EQ(
      clFFT_1DTwistInterleaved(plan_, queue_(), array(), rows, columns, first_row, row_count, clFFT_Forward),
      0);
  EXPECT_LT(error_of(download_interleaved<float>(array), twisted(-1)), 1e-6);
  const std::vector<cl::Buffer> planes = upload_planar<float>(signal);
  ASSERT_EQ(clFFT_1DTwistPlannar(plan_, queue_(), planes[0](), planes[1](), rows, columns, first_row,
                                 row_count, clFFT_Inverse),
            0);
  EXPECT_LT(error_of(download_planar<float>(planes), twisted(1)), 1e-6);
  EXPECT_EQ(clFFT_1DTwistInterleaved(plan_, queue_(), array(), rows, columns, 0, 5, clFFT_Forward),
            CL_INVALID_VALUE);
}

TEST_F(Apple, RefusesBadExtentsAndDumpsAPlan) {
  EXPECT_EQ(create({16, 2, 1}, clFFT_1D, clFFT_SplitComplexFormat), CL_INVALID_VALUE);
  EXPECT_EQ(create({16, 0, 1}, clFFT_2D, clFFT_SplitComplexFormat), CL_INVALID_VALUE);
  ASSERT_EQ(create({16, 2, 1}, clFFT_2D, clFFT_SplitComplexFormat), 0);
  ::testing::internal::CaptureStdout();
  clFFT_DumpPlan(plan_, nullptr);
  EXPECT_NE(::testing::internal::GetCapturedStdout().find("kernel"), std::string::npos);
}

}  // namespace
}  // namespace lehmer::test
