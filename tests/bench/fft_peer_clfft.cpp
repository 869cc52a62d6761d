#include <memory>

#include "fft_contender.hpp"

#if HAS_CLFFT
#include <clFFT.h>
#endif

namespace lehmer::bench {

Runner plan_clfft([[maybe_unused]] const Case& job, [[maybe_unused]] Arena& arena) {
#if HAS_CLFFT
  if (job.convolution) return {};
  const auto dimensions = static_cast<clfftDim>(job.lengths.size());
  const auto bake = [&](clfftLayout from, clfftLayout to) {
    std::shared_ptr<clfftPlanHandle> plan(new clfftPlanHandle{}, [](clfftPlanHandle* handle) {
      clfftDestroyPlan(handle);
      delete handle;
    });
    if (clfftCreateDefaultPlan(plan.get(), arena.context, dimensions, job.lengths.data()) != CLFFT_SUCCESS)
      return decltype(plan)();
    const auto strides = [&](clfftLayout layout) {
      std::vector<std::size_t> steps{
          1, (job.real ? job.lengths[0] / 2 + 1 : job.lengths[0]) * (layout == CLFFT_REAL ? 2 : 1)};
      for (std::size_t d = 1; d < job.lengths.size(); ++d) steps.push_back(steps.back() * job.lengths[d]);
      return steps;
    };
    clfftSetPlanPrecision(*plan, job.single ? CLFFT_SINGLE : CLFFT_DOUBLE);
    clfftSetLayout(*plan, from, to);
    clfftSetPlanBatchSize(*plan, job.batch);
    clfftSetPlanInStride(*plan, dimensions, strides(from).data());
    clfftSetPlanOutStride(*plan, dimensions, strides(to).data());
    clfftSetPlanDistance(*plan, strides(from).back(), strides(to).back());
    return clfftBakePlan(*plan, 1, &arena.queue, nullptr, nullptr) == CLFFT_SUCCESS ? plan : nullptr;
  };
  const auto forward = job.real ? bake(CLFFT_REAL, CLFFT_HERMITIAN_INTERLEAVED)
                                : bake(CLFFT_COMPLEX_INTERLEAVED, CLFFT_COMPLEX_INTERLEAVED);
  const auto backward = job.real ? bake(CLFFT_HERMITIAN_INTERLEAVED, CLFFT_REAL) : forward;
  if (forward && backward) {
    return on_queue(arena, [forward, backward, &arena] {
      clfftEnqueueTransform(*forward, CLFFT_FORWARD, 1, &arena.queue, 0, nullptr, nullptr, &arena.data,
                            nullptr, nullptr);
      clfftEnqueueTransform(*backward, CLFFT_BACKWARD, 1, &arena.queue, 0, nullptr, nullptr, &arena.data,
                            nullptr, nullptr);
    });
  }
#endif
  return {};
}

}  // namespace lehmer::bench
