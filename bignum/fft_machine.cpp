#include <lehmer/bignum/batch.hpp>
#include <lehmer/bignum/fft_machine.hpp>

#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"
#include "tuning/winners.hpp"

namespace lehmer::bignum {
namespace {

// A short squaring takes a CPU less time than its launches would, and a batch needs few of those.
bool prefers_batch_of_one(std::uint32_t exponent, const fft::Device& device, const FftOptions& options) {
  const bool is_cpu = options.engine.shape ? options.engine.shape == fft::Shape::cpu : !device.is_gpu;
  return is_cpu && options.leaves_length_open() && shared_length(exponent) <= longest_coarse_length;
}

}  // namespace

std::unique_ptr<Machine> make_fft_machine(std::uint32_t exponent, const fft::Device& device,
                                          const FftOptions& options) {
  validate_fft_request(exponent, options.length);
  if (prefers_batch_of_one(exponent, device, options))
    return Batch(device, shared_length(exponent), 1, options.engine).join(exponent);
  return fft::translating_errors([&] {
    fft::Runtime runtime = open_device(device, options.engine);
    fft::Design design = rank_designs(exponent, options, runtime.target()).front();
    if (options.tuned && options.leaves_length_open())
      design = StoredWinner(options.engine.cache_folder, runtime, design).design_for(exponent);
    return std::make_unique<TransformMachine>(exponent, std::move(runtime), design);
  });
}

}  // namespace lehmer::bignum
