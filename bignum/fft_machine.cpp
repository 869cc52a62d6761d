#include <lehmer/bignum/batch.hpp>
#include <lehmer/bignum/fft_machine.hpp>

#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"
#include "tuning/winners.hpp"

namespace lehmer::bignum {

std::unique_ptr<Machine> make_fft_machine(std::uint32_t exponent, const fft::Device& device,
                                          const FftOptions& options) {
  validate_fft_request(exponent, options.length);
  const bool may_choose = !options.plain && options.leaves_length_open();
  if (may_choose && prefers_batch_of_one(exponent, device, options.engine))
    return Batch(device, shared_length(exponent), 1, options.engine).join(exponent);
  return fft::translating_errors([&] {
    fft::Runtime runtime = open_device(device, options.engine);
    fft::Design design = rank_designs(exponent, options, runtime.target()).front();
    if (may_choose) design = StoredWinner(options.engine.cache_folder, runtime, design).design_for(exponent);
    return std::make_unique<TransformMachine>(exponent, std::move(runtime), design);
  });
}

}  // namespace lehmer::bignum
