#include <fftw3.h>

#include <memory>
#include <thread>

#include "fft_contender.hpp"

namespace lehmer::bench {

// Transforms in double precision, on all cores, with plans that FFTW has timed for up to 10 s each.
Runner plan_fftw(const Case& job, Arena& /*arena*/) {
  if (job.single || job.convolution) return {};
  fftw_init_threads();
  fftw_plan_with_nthreads(static_cast<int>(std::thread::hardware_concurrency()));
  fftw_set_timelimit(10);
  const std::vector<int> lengths(job.lengths.rbegin(), job.lengths.rend());
  const int rank = static_cast<int>(lengths.size()), batch = static_cast<int>(job.batch),
            distance = static_cast<int>(job.spectrum_points());
  const std::shared_ptr<void> memory(fftw_malloc(job.bytes()), fftw_free);
  auto* const points = static_cast<fftw_complex*>(memory.get());
  auto* const reals = static_cast<double*>(memory.get());
  const auto plan = [&](int sign) {
    return std::shared_ptr<fftw_plan_s>(
        !job.real ? fftw_plan_many_dft(rank, lengths.data(), batch, points, nullptr, 1, distance, points,
                                       nullptr, 1, distance, sign, FFTW_MEASURE)
        : sign == FFTW_FORWARD
            ? fftw_plan_many_dft_r2c(rank, lengths.data(), batch, reals, nullptr, 1, 2 * distance, points,
                                     nullptr, 1, distance, FFTW_MEASURE)
            : fftw_plan_many_dft_c2r(rank, lengths.data(), batch, points, nullptr, 1, distance, reals,
                                     nullptr, 1, 2 * distance, FFTW_MEASURE),
        fftw_destroy_plan);
  };
  const auto forward = plan(FFTW_FORWARD), backward = plan(FFTW_BACKWARD);
  std::fill_n(reals, job.bytes() / sizeof(double), 0);
  return [memory, forward, backward](int times) {
    while (times-- > 0) {
      fftw_execute(forward.get());
      fftw_execute(backward.get());
    }
  };
}

}  // namespace lehmer::bench
