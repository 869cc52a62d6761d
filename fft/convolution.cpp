#include <lehmer/fft/convolution.hpp>

#include "jobs/arguments.hpp"
#include "jobs/signal_hooks.hpp"
#include "jobs/spectrum.hpp"

namespace lehmer::fft {
namespace {

using Operation = Spectrum::Operation;

// An even length can be packed two points to one, which halves the work but takes three passes.
Design choose_convolution(const ConvolutionDescription& description, const Target& target) {
  const auto plain = choose_design({Purpose::convolution, description.length, description.batch}, target);
  if (description.length % 2 != 0) return require(plain);
  const auto packed =
      choose_design({Purpose::convolution, description.length / 2, description.batch, true}, target);
  return require(packed && (!plain || packed->time < plain->time) ? packed : plain);
}

Placement signal_placement(const Design& design) {
  const std::size_t length = design.schemes.front().length(), inner = design.problem.points / length;
  Placement placement = dense_placement(length, inner, inner * design.problem.batch);
  placement.real = !design.problem.paired;
  return placement;
}

Hooks single_pass_hooks(const Design& design) {
  Hooks hooks;
  load_signal(hooks, signal_placement(design));
  store_signal(hooks, signal_placement(design));
  return hooks;
}

}  // namespace

class Convolution::Passes {
 public:
  Passes(cl_command_queue queue, const ConvolutionDescription& description, const Options& options)
      : description_(description),
        runtime_(retain_queue(queue), options),
        design_(choose_convolution(description, runtime_.target())),
        spectrum_(runtime_, design_, single_pass_hooks(design_)) {
    if (spectrum_.passes().size() == 1) return;
    const Pass& columns = spectrum_.passes().front();
    Hooks forward = spectrum_.column_hooks(), backward = forward;
    load_signal(forward, signal_placement(design_));
    store_signal(backward, signal_placement(design_));
    forward_.emplace(runtime_, "columns_forward", LoadedPass(runtime_, columns, {}), forward);
    backward_.emplace(runtime_, "columns_backward",
                      LoadedPass(runtime_, reversed(columns, runtime_.target()), {}), backward);
  }

  void run(Operation operation, cl_mem handle) {
    const std::size_t members = operation == Operation::prepare ? 1 : description_.batch;
    const cl::Buffer data = retain_buffer(handle, description_.length * members * sizeof(double));
    if (factor_() == nullptr) {
      if (operation == Operation::multiply)
        throw std::invalid_argument("set_kernel() must come before apply()");
      if (operation == Operation::prepare) factor_ = spectrum_.allocate_factor();
    }
    const double scale = 1 / static_cast<double>(design_.problem.points);
    PassKernel& first = forward_ ? *forward_ : spectrum_.row_kernel(operation);
    PassKernel& last = backward_ ? *backward_ : first;
    first.set("source", data).set("source_factor", cl_double2{{1, 1}});
    last.set("target", data).set("target_factor", cl_double2{{scale, scale}});
    if (forward_)
      first.set("spectrum", spectrum_.buffer()).launch(first.pass().duty.member_sequences * members);
    spectrum_.enqueue(operation, factor_);
    if (backward_ && operation != Operation::prepare) last.set("spectrum", spectrum_.buffer()).launch();
  }

  [[nodiscard]] std::string to_string() const { return fft::to_string(spectrum_.passes()); }

  [[nodiscard]] std::string source() const {
    const std::string inner = spectrum_.source(Operation::multiply);
    return forward_ && backward_ ? forward_->source().text + inner + backward_->source().text : inner;
  }

 private:
  ConvolutionDescription description_;
  Runtime runtime_;
  Design design_;
  Spectrum spectrum_;
  std::optional<PassKernel> forward_, backward_;
  cl::Buffer factor_;
};

Convolution::Convolution(cl_command_queue queue, const ConvolutionDescription& description,
                         const Options& options) {
  check_size(description.length, description.batch);
  translating_errors([&] { passes_ = std::make_unique<Passes>(queue, description, options); });
}

Convolution::Convolution(Convolution&& other) noexcept = default;
Convolution& Convolution::operator=(Convolution&& other) noexcept = default;
Convolution::~Convolution() = default;

void Convolution::set_kernel(cl_mem kernel) {
  translating_errors([&] { passes_->run(Operation::prepare, kernel); });
}

void Convolution::apply(cl_mem signals) {
  translating_errors([&] { passes_->run(Operation::multiply, signals); });
}

void Convolution::square(cl_mem signals) {
  translating_errors([&] { passes_->run(Operation::square, signals); });
}

std::string Convolution::to_string() const { return passes_->to_string(); }
std::string Convolution::source() const { return passes_->source(); }

}  // namespace lehmer::fft
