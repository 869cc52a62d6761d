#include <lehmer/fft/plan.hpp>

#include "jobs/arguments.hpp"
#include "jobs/signal_hooks.hpp"
#include "jobs/spectrum.hpp"

namespace lehmer::fft {

// The first pass moves the data to scratch, and the last brings it back in natural order. A backward
// transform is a forward one between two conjugations, so both directions share their kernels.
class Plan::Passes {
 public:
  Passes(cl_command_queue queue, const Description& description, const Options& options)
      : description_(description),
        runtime_(retain_queue(queue), options),
        problem_{Purpose::transform, description.length, description.batch},
        passes_(arrange_passes(require(choose_design(problem_, runtime_.target())), runtime_.target())) {
    if (passes_.size() > 1) scratch_ = runtime_.allocate(bytes());
    for (std::size_t index = 0; index + 1 < passes_.size(); ++index) add_pass_in_place(index);
    add_last_pass();
  }

  void run(cl_mem handle, bool forward) {
    const cl::Buffer data = retain_buffer(handle, bytes());
    const double sign = forward ? 1 : -1,
                 scale = forward ? description_.forward_scale : description_.backward_scale;
    constexpr cl_double2 unchanged{{1, 1}};
    for (PassKernel& kernel : kernels_) {
      const bool first = &kernel == &kernels_.front(), last = &kernel == &kernels_.back();
      kernel.set("source", first ? data : scratch_)
          .set("source_factor", first ? cl_double2{{1, sign}} : unchanged);
      kernel.set("target", last ? data : scratch_);
      kernel.set("target_factor", last ? cl_double2{{scale, sign * scale}} : unchanged);
    }
    for (PassKernel& kernel : kernels_) kernel.launch();
  }

  [[nodiscard]] std::string to_string() const { return fft::to_string(passes_); }

  [[nodiscard]] std::string source() const {
    std::string text;
    for (const PassKernel& kernel : kernels_) text += kernel.source().text;
    return text;
  }

 private:
  [[nodiscard]] std::size_t bytes() const { return problem_.points * problem_.batch * sizeof(cl_double2); }

  void add_pass(const Pass& pass, const Twists& twists, const Placement& source, const Placement& target) {
    Hooks hooks;
    load_signal(hooks, source);
    store_signal(hooks, target);
    kernels_.emplace_back(runtime_, "transform", LoadedPass(runtime_, pass, twists), hooks);
  }

  void add_pass_in_place(std::size_t index) {
    const Duty& duty = passes_[index].duty;
    const Placement placement = dense_placement(duty.length, duty.time_neighbours, duty.sequences);
    add_pass(passes_[index], twists_in_memory_order(problem_, passes_, index), placement, placement);
  }

  // Rows are numbered by frequency, so that neighbouring ones store side by side.
  void add_last_pass() {
    const Duty& duty = passes_.back().duty;
    const std::size_t rows = problem_.points / duty.length;
    Placement source;
    std::size_t rest = problem_.points;
    for (std::size_t index = 0; index + 1 < passes_.size(); ++index) {
      rest /= passes_[index].duty.length;
      source.start.push_back({passes_[index].duty.length, rest});
    }
    source.start.push_back({problem_.batch, problem_.points});
    add_pass(passes_.back(), {{{rows, 1}}, rows, problem_.points}, source,
             dense_placement(duty.length, rows, duty.sequences));
  }

  Description description_;
  Runtime runtime_;
  Problem problem_;
  std::vector<Pass> passes_;
  cl::Buffer scratch_;
  std::vector<PassKernel> kernels_;
};

Plan::Plan(cl_command_queue queue, const Description& description, const Options& options) {
  check_size(description.length, description.batch);
  translating_errors([&] { passes_ = std::make_unique<Passes>(queue, description, options); });
}

Plan::Plan(Plan&& other) noexcept = default;
Plan& Plan::operator=(Plan&& other) noexcept = default;
Plan::~Plan() = default;

void Plan::forward(cl_mem data) {
  translating_errors([&] { passes_->run(data, true); });
}

void Plan::backward(cl_mem data) {
  translating_errors([&] { passes_->run(data, false); });
}

std::string Plan::to_string() const { return passes_->to_string(); }
std::string Plan::source() const { return passes_->source(); }

}  // namespace lehmer::fft
