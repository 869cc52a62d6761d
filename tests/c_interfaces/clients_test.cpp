// The calls that three known programs make, under clFFT's earlier names.
#include <clAmdFft.h>
#include <dlfcn.h>

#include <array>
#include <filesystem>

#include "fixture.hpp"

namespace lehmer::test {
namespace {

namespace fs = std::filesystem;

using Clients = OnDevice;

// It scales the forward transform by a float 1/N, and asks for the kernels' source.
TEST_F(Clients, ClLucas) {
  std::string folder = fs::temp_directory_path() / "lehmer-test-XXXXXX";
  fs::current_path(mkdtemp(folder.data()));
  const std::size_t length = 3072;
  clAmdFftSetupData setup;
  clAmdFftPlanHandle plan = 0;
  ASSERT_EQ(clAmdFftInitSetupData(&setup), 0);
  setup.debugFlags = CLFFT_DUMP_PROGRAMS;
  ASSERT_EQ(clAmdFftSetup(&setup), 0);
  ASSERT_EQ(clAmdFftCreateDefaultPlan(&plan, context_(), CLFFT_1D, &length), 0);
  ASSERT_EQ(clAmdFftSetPlanPrecision(plan, CLFFT_DOUBLE), 0);
  ASSERT_EQ(clAmdFftSetLayout(plan, CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_INTERLEAVED), 0);
  ASSERT_EQ(clAmdFftSetPlanScale(plan, CLFFT_FORWARD, 1.0F / static_cast<cl_float>(length)), 0);
  ASSERT_EQ(clAmdFftSetPlanScale(plan, CLFFT_BACKWARD, 1.0F), 0);
  ASSERT_EQ(clAmdFftSetResultLocation(plan, CLFFT_INPLACE), 0);
  ASSERT_EQ(clAmdFftSetPlanBatchSize(plan, 1), 0);
  ASSERT_EQ(clAmdFftBakePlan(plan, 1, &queue_(), nullptr, nullptr), 0);
  clAmdFftSetup(nullptr);
  fs::current_path(fs::temp_directory_path());
  EXPECT_GT(fs::remove_all(folder), 1) << "no source was dumped";

  const Points signal = random_signal(length);
  cl::Buffer data = upload_interleaved<double>(signal);
  const auto transformed = [&](clAmdFftDirection direction) {
    EXPECT_EQ(clAmdFftEnqueueTransform(plan, direction, 1, &queue_(), 0, nullptr, nullptr, &data(), nullptr,
                                       nullptr),
              0);
    return download_interleaved<double>(data);
  };
  EXPECT_LT(error_of(transformed(CLFFT_FORWARD), scaled(forward(signal, {length}), 1.0L / length)), 1e-15);
  EXPECT_LT(error_of(transformed(CLFFT_BACKWARD), signal), 1e-15);
  EXPECT_EQ(clAmdFftTeardown(), 0);
}

// It finds these 16 functions by name, and transforms real rows out of place.
TEST_F(Clients, OpenCv) {
  void* const library = dlopen("libclAmdFft.Runtime.so", RTLD_NOW | RTLD_LOCAL);
  ASSERT_NE(library, nullptr) << dlerror();
#define CALL(name, ...)                                                                                \
  do {                                                                                                 \
    auto* const function = reinterpret_cast<decltype(&clfft##name)>(dlsym(library, "clAmdFft" #name)); \
    ASSERT_NE(function, nullptr) << #name;                                                             \
    ASSERT_EQ(function(__VA_ARGS__), CLFFT_SUCCESS) << #name;                                          \
  } while (false)

  const std::size_t length = 12;
  std::size_t stride = 1;
  std::size_t scratch_bytes = 0;
  clAmdFftSetupData version{};
  clAmdFftPlanHandle plan = 0;
  const Points signal = random_signal(2 * length, false);
  cl::Buffer input = upload_planar<float>(signal)[0];
  cl::Buffer output = upload_interleaved<float>(Points(2 * length));
  CALL(GetVersion, &version.major, &version.minor, &version.patch);
  CALL(Setup, &version);
  CALL(CreateDefaultPlan, &plan, context_(), CLFFT_1D, &length);
  CALL(SetPlanPrecision, plan, CLFFT_SINGLE);
  CALL(SetLayout, plan, CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED);
  CALL(SetResultLocation, plan, CLFFT_OUTOFPLACE);
  CALL(SetPlanBatchSize, plan, 2);
  CALL(SetPlanInStride, plan, CLFFT_1D, &stride);
  CALL(SetPlanOutStride, plan, CLFFT_1D, &stride);
  CALL(SetPlanDistance, plan, length, length);
  CALL(SetPlanScale, plan, CLFFT_FORWARD, 0.5F);
  CALL(BakePlan, plan, 1, &queue_(), nullptr, nullptr);
  CALL(GetTmpBufSize, plan, &scratch_bytes);
  const cl::Buffer scratch = upload(std::vector<char>(scratch_bytes + 1));
  CALL(EnqueueTransform, plan, CLFFT_FORWARD, 1, &queue_(), 0, nullptr, nullptr, &input(), &output(),
       scratch());
  CALL(DestroyPlan, &plan);
  CALL(Teardown, );
#undef CALL

  Points expected = scaled(forward(signal, {length}), 0.5);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] *= i % length <= length / 2 ? 1 : 0;
  EXPECT_LT(error_of(download_interleaved<float>(output), expected), 1e-6);
  EXPECT_EQ(version.minor, 12);
}

// A plan builder for LabVIEW has three types of transform on planar arrays, along 1, 2 or 3 axes. Its strides
// allow for padding, but its distances do not, and it bakes with a queue count of 0.
enum class Type { real_to_hermitian, hermitian_to_real, complex };

class LabView : public OnDevice, public ::testing::WithParamInterface<std::tuple<Type, std::size_t>> {
 protected:
  static constexpr std::size_t width = 8;
  static constexpr std::size_t half_width = width / 2 + 1;

  struct Side {
    clAmdFftLayout layout;
    std::size_t width;
  };

  // Where each point of a side's rows goes in its buffer.
  [[nodiscard]] Sizes positions(Side side) const {
    const Sizes steps = strides(side);
    Sizes all;
    for (std::size_t row = 0; row < rows(); ++row) {
      const std::size_t within = row % (lengths_[1] * lengths_[2]);
      const std::size_t start = within % lengths_[1] * steps[1] + within / lengths_[1] * steps[2] +
                                row / (lengths_[1] * lengths_[2]) * distance(side);
      for (std::size_t x = 0; x < side.width; ++x) all.push_back(start + x);
    }
    return all;
  }

  // A buffer's worth of the first `side.width` points of each row of `packed`.
  [[nodiscard]] Points laid_out(const Points& packed, Side side) const {
    const Sizes places = positions(side);
    Points buffer(places.back() + 1);
    for (std::size_t i = 0; i < places.size(); ++i)
      buffer[places[i]] = packed[i / side.width * width + i % side.width];
    return buffer;
  }

  [[nodiscard]] Sizes strides(Side side) const {
    return {1, side.width + padding_, (side.width + padding_) * (lengths_[1] + padding_)};
  }
  [[nodiscard]] std::size_t distance(Side side) const { return side.width * lengths_[1] * lengths_[2]; }
  [[nodiscard]] std::size_t rows() const { return lengths_[1] * lengths_[2] * batch_; }

  template <typename Real>
  Points transform(const Points& input, Side in, Side out) {
    const auto dim = static_cast<clAmdFftDim>(axes_);
    const bool in_place = type_ == Type::complex;
    clAmdFftPlanHandle plan = 0;
    EXPECT_EQ(clAmdFftCreateDefaultPlan(&plan, context_(), dim, lengths_.data()), 0);
    EXPECT_EQ(clAmdFftSetResultLocation(plan, in_place ? CLFFT_INPLACE : CLFFT_OUTOFPLACE), 0);
    EXPECT_EQ(clAmdFftSetLayout(plan, in.layout, out.layout), 0);
    EXPECT_EQ(clAmdFftSetPlanPrecision(plan, sizeof(Real) == 4 ? CLFFT_SINGLE : CLFFT_DOUBLE), 0);
    EXPECT_EQ(clAmdFftSetPlanBatchSize(plan, batch_), 0);
    EXPECT_EQ(clAmdFftSetPlanInStride(plan, dim, strides(in).data()), 0);
    EXPECT_EQ(clAmdFftSetPlanOutStride(plan, dim, strides(out).data()), 0);
    EXPECT_EQ(clAmdFftSetPlanDistance(plan, distance(in), distance(out)), 0);
    EXPECT_EQ(clAmdFftBakePlan(plan, 0, &queue_(), nullptr, nullptr), 0);

    const std::vector<cl::Buffer> from = upload_planar<Real>(laid_out(input, in));
    const std::vector<cl::Buffer> to =
        in_place ? from : upload_planar<Real>(Points(positions(out).back() + 1));
    std::array inputs = {from[0](), from[1]()};
    std::array outputs = {to[0](), to[1]()};
    EXPECT_EQ(clAmdFftEnqueueTransform(plan, CLFFT_FORWARD, 1, &queue_(), 0, nullptr, nullptr, inputs.data(),
                                       outputs.data(), nullptr),
              0);
    EXPECT_EQ(clAmdFftDestroyPlan(&plan), 0);
    return download_planar<Real>(to);
  }

  template <typename Real>
  void expect_matches_fftw(std::size_t padding, double tolerance) {
    padding_ = padding;
    batch_ = axes_ == 1 ? 12 : axes_ == 2 && padding == 0 ? 3 : 1;  // Padded planes would overlap.
    const Points signal = random_signal(width * rows(), type_ == Type::complex);
    const Points spectrum = forward(signal, lengths_);
    const Side time = {type_ == Type::complex ? CLFFT_COMPLEX_PLANAR : CLFFT_REAL, width};
    const Side frequency = type_ == Type::complex ? time : Side{CLFFT_HERMITIAN_PLANAR, half_width};
    if (type_ == Type::hermitian_to_real) {
      EXPECT_LT(error_of(transform<Real>(spectrum, frequency, time), laid_out(signal, time)), tolerance);
    } else {
      EXPECT_LT(error_of(transform<Real>(signal, time, frequency), laid_out(spectrum, frequency)), tolerance);
    }
  }

  Type type_ = std::get<0>(GetParam());
  std::size_t axes_ = std::get<1>(GetParam());
  Sizes lengths_ = {width, axes_ >= 2 ? 4U : 1U, axes_ == 3 ? 3U : 1U};
  std::size_t padding_ = 0;
  std::size_t batch_ = 1;
};

TEST_P(LabView, MatchesFftwWithAndWithoutPadding) {
  expect_matches_fftw<float>(0, 1e-6);
  expect_matches_fftw<double>(2, 1e-15);
}

INSTANTIATE_TEST_SUITE_P(Clients, LabView,
                         ::testing::Combine(::testing::Values(Type::real_to_hermitian,
                                                              Type::hermitian_to_real, Type::complex),
                                            ::testing::Values(1, 2, 3)));

}  // namespace
}  // namespace lehmer::test
