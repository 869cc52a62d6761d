#include "host/engine.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <limits>
#include <map>

namespace lehmer::fft {
namespace {

Device device_named(const std::string& selector) {
  const std::vector<Device> with_double = list_devices(Precision::float64);
  if (selector == "auto" && std::ranges::any_of(with_double, &Device::usable))
    return choose_device(selector, with_double);
  return choose_device(selector, list_devices(Precision::float32));
}

template <typename Void>
auto bytes_at(Void* data, std::size_t count) {
  using Byte = std::conditional_t<std::is_const_v<Void>, const std::byte, std::byte>;
  return std::span(static_cast<Byte*>(data), count);
}

std::size_t bytes_in(const Array& array, const Job& job) {
  return product(array.sizes) * job.kind.element_bytes();
}

}  // namespace

Engine::Engine(const ContextOptions& options)
    : options_(options),
      device_(device_named(options.device)),
      single_(device_, options.engine, float32_format),
      workspaces_{Workspace(single_, single_.queue()),
                  Workspace(single_, {single_.context(), single_.device()})} {}

const Runtime& Engine::runtime(Precision precision) {
  if (precision == Precision::float32) return single_;
  return double_ ? *double_ : double_.emplace(single_.queue(), options_.engine, float64_format);
}

// In three dimensions, choosing takes as long as a small convolution does.
const Recipe& Engine::recipe_for(const Job& job) {
  if (!last_choice_ || last_choice_->first.kind != job.kind || last_choice_->first.axes != job.axes)
    last_choice_.emplace(job, choose_recipe(job, runtime(job.kind.precision).target()));
  return last_choice_->second;
}

void Engine::take_turn(const std::function<void()>& work) {
  const std::lock_guard lock(mutex_);
  translating_errors([&] {
    try {
      work();
    } catch (...) {
      trim(0, 0);  // The device may have run out of memory.
      throw;
    }
    trim(options_.most_plans, options_.most_bytes);
  });
}

void Engine::convolve(const Job& job, const void* signals, const void* kernel, void* results) {
  const Bytes input = bytes_at(signals, bytes_in(job.signals, job)),
              taps = bytes_at(kernel, bytes_in(job.kernel, job));
  const std::span<std::byte> output = bytes_at(results, bytes_in(job.results, job));
  // A piece might overwrite what the next one reads, unless each reads only its own stretch.
  const bool keeps_stretches =
      signals == results && job.signals.sizes == job.results.sizes && job.kind.wrap_sign != 0;
  const bool stays_whole = share_memory(input, output) && !keeps_stretches;
  const std::vector<Piece> pieces =
      cut_into_pieces(job, stays_whole ? std::numeric_limits<std::size_t>::max() : options_.piece_bytes);
  take_turn([&] {
    const bool is_shared = share_memory(taps, input) || share_memory(taps, output);
    run_pieces(pieces, input, workspaces_[0].send(Workspace::Use::kernel, taps, is_shared), output);
  });
}

void Engine::run_pieces(const std::vector<Piece>& pieces, Bytes signals, const cl::Buffer& kernel,
                        std::span<std::byte> results) {
  const Runtime& numbers = runtime(pieces.front().job.kind.precision);
  std::vector<Convolver*> convolvers;
  for (const Piece& piece : pieces) {
    convolvers.push_back(&plans_.find_or_make<Convolver>(numbers, recipe_for(piece.job)));
    convolvers.back()->check_memory(piece.job);
  }

  std::map<const Convolver*, std::size_t> first_taps;  // Of the kernels that they hold.
  std::mutex enqueuing;
  std::atomic<std::size_t> next = 0;
  const auto work_on = [&](Workspace& workspace) {
    for (std::size_t i = next++; i < pieces.size(); i = next++) {
      const Piece& piece = pieces[i];
      const Job& job = piece.job;
      Convolver& convolver = *convolvers[i];
      workspace.run(
          signals.subspan(piece.first_signal * job.kind.element_bytes(), bytes_in(job.signals, job)),
          results.subspan(piece.first_result * job.kind.element_bytes(), bytes_in(job.results, job)),
          convolver.method().scratch_bytes(job), [&](cl_mem input, cl_mem output, const Launch& launch) {
            const std::lock_guard lock(enqueuing);
            const auto [held, is_new] = first_taps.try_emplace(&convolver, piece.first_tap);
            if (std::exchange(held->second, piece.first_tap) != piece.first_tap || is_new)
              convolver.set_kernel(job, {kernel(), piece.first_tap}, launch);
            convolver.apply(job, input, output, launch);
          });
    }
  };
  // Transfers of ordinary memory block, so it takes two threads to overlap them.
  std::future<void> second;
  if (pieces.size() > 1 && !workspaces_[0].borrows())
    second = std::async(std::launch::async, work_on, std::ref(workspaces_[1]));
  work_on(workspaces_[0]);
  if (second.valid()) second.get();
}

void Engine::transform(const TransformJob& job, const void* input, void* output) {
  const JobKind signal{job.precision, !job.real}, spectrum{job.precision, true};
  std::size_t input_bytes = product(job.signal) * signal.element_bytes();
  std::size_t output_bytes = product(job.spectrum) * spectrum.element_bytes();
  if (job.transform.direction == Direction::backward) std::swap(input_bytes, output_bytes);
  take_turn([&] {
    auto& transformer = plans_.find_or_make<Transformer>(runtime(job.precision), job);
    workspaces_[0].run(bytes_at(input, input_bytes), bytes_at(output, output_bytes),
                       transformer.scratch_bytes(), std::bind_front(&Transformer::run, &transformer));
  });
}

std::unique_ptr<Convolver> Engine::prepare(const Job& job, const void* kernel) {
  std::unique_ptr<Convolver> convolver;
  take_turn([&] {
    const Runtime& numbers = runtime(job.kind.precision);
    Recipe recipe = recipe_for(job);
    if (auto* const blocks = std::get_if<OverlapSaveRecipe>(&recipe.method)) blocks->is_lone_sequence = false;
    convolver = std::make_unique<Convolver>(numbers, recipe);
    convolver->check_memory(job);
    workspaces_[0].run(bytes_at(kernel, bytes_in(job.kernel, job)), {},
                       convolver->method().scratch_bytes(job),
                       [&](cl_mem taps, cl_mem /*output*/, const Launch& launch) {
                         convolver->set_kernel(job, taps, launch);
                       });
  });
  return convolver;
}

void Engine::apply(Convolver& convolver, const Job& job, const void* signals, void* results) {
  take_turn([&] {
    workspaces_[0].run(bytes_at(signals, bytes_in(job.signals, job)),
                       bytes_at(results, bytes_in(job.results, job)), convolver.method().scratch_bytes(job),
                       [&](cl_mem input, cl_mem output, const Launch& launch) {
                         convolver.apply(job, input, output, launch);
                       });
  });
}

std::size_t Engine::kept_bytes() const {
  return plans_.bytes() + workspaces_[0].bytes() + workspaces_[1].bytes();
}

// Buffers are quicker to get back than plans.
void Engine::trim(std::size_t most_plans, std::size_t most_bytes) {
  while (plans_.size() > most_plans) plans_.drop_oldest();
  if (kept_bytes() <= most_bytes) return;
  for (Workspace& workspace : workspaces_) workspace.release();
  while (plans_.bytes() > most_bytes) plans_.drop_oldest();
}

Context::Usage Engine::usage() {
  Context::Usage kept{};
  take_turn([&] { kept = {plans_.size(), kept_bytes()}; });
  return kept;
}

void Engine::release() {
  take_turn([&] { trim(0, 0); });
}

}  // namespace lehmer::fft
