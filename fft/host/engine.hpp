// What the copies of a Context share. Its calls take checked jobs, take turns, and throw Error for OpenCL's.
#pragma once

#include <mutex>
#include <optional>

#include <lehmer/fft/context.hpp>

#include "host/pieces.hpp"
#include "host/plan_cache.hpp"
#include "host/workspace.hpp"

namespace lehmer::fft {

class Engine {
 public:
  explicit Engine(const ContextOptions& options);

  void convolve(const Job& job, const void* signals, const void* kernel, void* results);
  void transform(const TransformJob& job, const void* input, void* output);

  /// A convolver outside the cache that holds this kernel. It suits the job, and serves any other length of
  /// signal.
  [[nodiscard]] std::unique_ptr<Convolver> prepare(const Job& job, const void* kernel);
  void apply(Convolver& convolver, const Job& job, const void* signals, void* results);

  [[nodiscard]] Context::Usage usage();
  void release();
  [[nodiscard]] const Device& device() const { return device_; }
  [[nodiscard]] const cl::CommandQueue& queue() const { return single_.queue(); }

 private:
  /// Does `work` in its turn, and then keeps no more than the options allow.
  void take_turn(const std::function<void()>& work);
  void run_pieces(const std::vector<Piece>& pieces, Bytes signals, const cl::Buffer& kernel,
                  std::span<std::byte> results);
  [[nodiscard]] const Runtime& runtime(Precision precision);
  [[nodiscard]] const Recipe& recipe_for(const Job& job);
  [[nodiscard]] std::size_t kept_bytes() const;
  void trim(std::size_t most_plans, std::size_t most_bytes);

  ContextOptions options_;
  Device device_;
  Runtime single_;
  std::optional<Runtime> double_;        ///< Not every device has it.
  std::array<Workspace, 2> workspaces_;  ///< One sends a piece while the other fetches one.
  PlanCache plans_;
  std::optional<std::pair<Job, Recipe>> last_choice_;
  std::mutex mutex_;
};

}  // namespace lehmer::fft
