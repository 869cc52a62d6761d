// The plans behind clFFT's handles.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "clfft/settings.hpp"

namespace lehmer::clfft {

class Plan {
 public:
  Plan(cl_context context, Settings settings);

  [[nodiscard]] const cl::Context& context() const { return context_; }
  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// Undoes the baking.
  Settings& change();

  /// Does nothing if it is baked. A null queue stands for the context's first device.
  void bake(cl_command_queue queue);
  [[nodiscard]] std::size_t scratch_bytes() const;
  void enqueue(clfftDirection asked, const cl_mem* inputs, const cl_mem* outputs, fft::Launch launch);

  std::mutex mutex;  ///< Held for the length of each call.

 private:
  cl::Context context_;
  Settings settings_;
  cl::CommandQueue queue_;  // With which it was baked.
  // One for each direction, because clFFT's input and output keep their layouts in both.
  std::map<fft::Direction, fft::Plan> baked_;
};

clfftPlanHandle add_plan(cl_context context, Settings settings);
std::shared_ptr<Plan> find_plan(clfftPlanHandle handle);
void remove_plan(clfftPlanHandle handle);
/// Handles then count from 1 again.
void remove_all_plans();

void set_dumping(bool dumps_programs);

/// Runs `call`, and turns whatever it throws into a status.
clfftStatus guarded(const std::function<void()>& call);

}  // namespace lehmer::clfft
