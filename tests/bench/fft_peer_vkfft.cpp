#include <algorithm>
#include <memory>

#include "fft_contender.hpp"

#if HAS_VKFFT
#define VKFFT_BACKEND 3  // OpenCL
#include <vkFFT.h>
#endif

namespace lehmer::bench {

Runner plan_vkfft([[maybe_unused]] const Case& job, [[maybe_unused]] Arena& arena) {
#if HAS_VKFFT
  if (job.convolution && job.real && job.batch > 1 && job.lengths.size() == 1)
    return {};  // 1.3.4 divides by 0.
  struct State {
    ~State() { deleteVkFFT(&application); }
    VkFFTApplication application{};
    std::uint64_t bytes = 0;
  };
  const auto state = std::make_shared<State>();
  state->bytes = job.bytes();
  VkFFTConfiguration configuration{};
  configuration.FFTdim = job.lengths.size();
  std::ranges::copy(job.lengths, configuration.size);
  configuration.numberBatches = job.batch;
  configuration.doublePrecision = !job.single;
  configuration.performR2C = job.real;
  configuration.normalize = 1;
  configuration.device = &arena.device;
  configuration.context = &arena.context;
  configuration.buffer = &arena.data;
  configuration.bufferSize = &state->bytes;
  configuration.performConvolution = job.convolution;
  configuration.kernel = &arena.kernel;
  configuration.kernelSize = &state->bytes;
  if (initializeVkFFT(&state->application, configuration) == VKFFT_SUCCESS) {
    return on_queue(arena, [state, job, &arena] {
      VkFFTLaunchParams launch{};
      launch.commandQueue = &arena.queue;
      VkFFTAppend(&state->application, -1, &launch);  // A convolution includes its way back.
      if (!job.convolution) VkFFTAppend(&state->application, 1, &launch);
    });
  }
#endif
  return {};
}

}  // namespace lehmer::bench
