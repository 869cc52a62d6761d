#include <memory>

#include "fft_contender.hpp"

#if HAS_CUFFT
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cufftXt.h>
#endif

namespace lehmer::bench {

// A convolution multiplies by its kernel with cuBLAS, as by a diagonal matrix.
Runner plan_cufft([[maybe_unused]] const Case& job, Arena& /*arena*/) {
#if HAS_CUFFT
  struct State {
    ~State() {
      for (const cufftHandle plan : {forward, backward}) cufftDestroy(plan);
      for (void* memory : {data, kernel}) cudaFree(memory);
      cublasDestroy(blas);
    }
    cufftHandle forward = 0, backward = 0;
    void *data = nullptr, *kernel = nullptr;
    cublasHandle_t blas = nullptr;
  };
  const auto state = std::make_shared<State>();
  for (void** memory : {&state->data, &state->kernel}) {
    if (cudaMalloc(memory, job.bytes()) != cudaSuccess) return {};
    cudaMemset(*memory, 0, job.bytes());
  }
  std::vector<int> lengths(job.lengths.rbegin(), job.lengths.rend());
  const auto plan = [&](cufftHandle& handle, cufftType type) {
    return cufftPlanMany(&handle, lengths.size(), lengths.data(), nullptr, 1, 0, nullptr, 1, 0, type,
                         job.batch) == CUFFT_SUCCESS;
  };
  const cufftType complex = job.single ? CUFFT_C2C : CUFFT_Z2Z;
  if (plan(state->forward, !job.real    ? complex
                           : job.single ? CUFFT_R2C
                                        : CUFFT_D2Z) &&
      plan(state->backward, !job.real    ? complex
                            : job.single ? CUFFT_C2R
                                         : CUFFT_Z2D) &&
      cublasCreate(&state->blas) == CUBLAS_STATUS_SUCCESS) {
    return [state, job](int times) {
      const auto multiply = [&]<typename Point>(auto by_diagonal, Point* data) {
        const int rows = job.spectrum_points();
        by_diagonal(state->blas, CUBLAS_SIDE_LEFT, rows, job.batch, data, rows,
                    static_cast<Point*>(state->kernel), 1, data, rows);
      };
      while (times-- > 0) {
        cufftXtExec(state->forward, state->data, state->data, CUFFT_FORWARD);
        if (job.convolution && job.single) multiply(cublasCdgmm, static_cast<cuComplex*>(state->data));
        if (job.convolution && !job.single) multiply(cublasZdgmm, static_cast<cuDoubleComplex*>(state->data));
        cufftXtExec(state->backward, state->data, state->data, CUFFT_INVERSE);
      }
      cudaDeviceSynchronize();
    };
  }
#endif
  return {};
}

}  // namespace lehmer::bench
