#include <lehmer/bignum/batch.hpp>

#include <algorithm>

#include "batch/member.hpp"
#include "planner/shared_kernel.hpp"
#include "squaring/lengths.hpp"
#include "squaring/transform_machine.hpp"

namespace lehmer::bignum {
namespace {

std::shared_ptr<Dispatcher> open_dispatcher(fft::Runtime runtime, const WordLayout& layout,
                                            std::size_t size) {
  const fft::Target& target = runtime.target();
  const fft::Problem problem = fft::squaring_problem(layout.length(), size, target);
  std::optional<fft::Design> design;
  if (target.shape == fft::Shape::cpu || layout.length() <= longest_coarse_length)
    design = fft::choose_resident_design(problem, target);
  const bool may_reside = design.has_value();
  if (!design) design = fft::choose_squaring_design(problem, target);
  if (!design) throw fft::Error("no batch of " + std::to_string(layout.length()) + " words fits the device");
  return std::make_shared<Dispatcher>(std::move(runtime), *design, CarryStyle(layout), may_reside);
}

}  // namespace

std::size_t Batch::length_for(std::uint32_t exponent) {
  validate_fft_request(exponent, 0);
  return shared_length(exponent);
}

// A GPU is full once each unit has about as many words as its share of the cache holds. A CPU's cores each
// take whole members, which pays while those are short.
std::size_t Batch::useful_size(std::size_t length, const fft::Device& device) {
  constexpr std::size_t words_per_gpu_unit = 24 * 1024, longest_on_a_core = 256 * 1024;
  // Short tests spend much of their time at the disk.
  const std::size_t members_per_core = length <= longest_coarse_length ? 16 : 4;
  const std::size_t units = device.compute_units;
  const std::size_t size = device.is_gpu                 ? units * words_per_gpu_unit / length
                           : length <= longest_on_a_core ? units * members_per_core
                                                         : 1;
  return std::clamp<std::size_t>(size, 1, most_useful_size);
}

Batch::Batch(fft::Device device, std::size_t length, std::size_t size, fft::Options options)
    : device_(std::move(device)),
      length_(length),
      size_(std::max(size, useful_size(length, device_))),  // One size means one set of compiled kernels.
      options_(std::move(options)) {}

std::unique_ptr<Machine> Batch::join(std::uint32_t exponent) {
  if (length_for(exponent) != length_) {
    throw std::invalid_argument("exponent " + std::to_string(exponent) + " does not belong in a batch of " +
                                std::to_string(length_) + " words");
  }
  const WordLayout layout(exponent, length_);
  return fft::translating_errors([&] {
    std::unique_lock lock(mutex_);
    std::optional<std::size_t> slot = dispatcher_ ? dispatcher_->take_slot() : std::nullopt;
    if (!slot) {
      dispatcher_ = open_dispatcher(open_device(device_, options_), layout, size_);
      slot = dispatcher_->take_slot();
    }
    std::shared_ptr<Dispatcher> dispatcher = dispatcher_;
    lock.unlock();
    return std::make_unique<Member>(layout, std::move(dispatcher), slot.value());
  });
}

}  // namespace lehmer::bignum
