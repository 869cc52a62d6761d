#include "jobs/schedule.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <random>

namespace lehmer::fft {
namespace {

// Whether each pair of real elements can be moved as one complex element.
bool pairs_are_aligned(const Access& access, const Walk& walk) {
  const bool whole_pairs =
      access.window == Window::whole || (access.window == Window::bounded && access.count % 2 == 0);
  return access.packing == Packing::pair && whole_pairs && access.array.callback.name.empty() &&
         walk.stride == 1 &&
         std::ranges::all_of(walk.line, [](const Axis& axis) { return axis.stride % 2 == 0; });
}

// Starts at random, so that no scratch holds it already, whoever used that before.
cl_ulong unused_launch_number() {
  static std::atomic<cl_ulong> next = [] {
    std::random_device entropy;
    return std::uniform_int_distribution<cl_ulong>()(entropy);
  }();
  return next++;
}

}  // namespace

Hooks port_hooks(const std::optional<Port>& from, const std::optional<Port>& to, Hooks hooks) {
  if (from) add_hook(hooks, End::source, from->access, from->walk);
  if (to) add_hook(hooks, End::target, to->access, to->walk);
  return hooks;
}

Port Schedule::port(Access access, const Lines& lines, std::size_t pieces) const {
  Walk walk = lines.walk(access.array, pieces);
  if (aligned_ && pairs_are_aligned(access, walk)) {
    access.array.format = Format::interleaved;
    access.packing = Packing::single;
    access.count /= 2;
    for (Axis& axis : walk.line) axis.stride /= 2;
  }
  return {access, walk};
}

Array Schedule::scratch_array(Store store, const Sizes& sizes) {
  reserve(store, product(sizes) * 2 * scalar_bytes_);
  return packed_array(store, Format::interleaved, sizes);
}

void Schedule::reserve(Store store, std::size_t bytes) {
  constexpr std::size_t alignment = 256;
  std::size_t& part = scratch_parts_.at(static_cast<std::size_t>(store));
  part = std::max(part, round_up(bytes, alignment));
}

std::size_t Schedule::start_of(Store store) const {
  return std::reduce(scratch_parts_.begin(), scratch_parts_.begin() + static_cast<std::size_t>(store));
}

std::string Schedule::to_string() const {
  std::string text;
  for (const Step& step : steps_) {
    text += (text.empty() ? "" : ", ") + step.kernel.source().name + " " + step.kernel.source().passes;
  }
  return text;
}

std::string Schedule::source() const {
  std::string text;
  for (const Step& step : steps_) text += step.kernel.source().text;
  return text;
}

void Schedule::compile() {
  if (is_compiled_) return;
  for (Step& step : steps_) {
    step.kernel.set("sequence_count", static_cast<cl_uint>(step.sequences));
    if (step.from) set_constants(step.kernel, End::source, step.from->access);
    if (step.to) set_constants(step.kernel, End::target, step.to->access);
    if (step.kernel.takes("factor")) step.kernel.set("factor", step.factor);
  }
  is_compiled_ = true;
}

Binding Schedule::binding(const Array& array, const Operands& operands) const {
  if (array.store == Store::input) return operands.input;
  if (array.store == Store::output) return operands.output;
  if (array.store == Store::table) return {array.table()};
  return {.memory = operands.scratch, .scalar_offset = start_of(array.store) / scalar_bytes_};
}

void Schedule::enqueue(const Operands& operands, const Submission& submission, bool in_order) {
  std::vector<cl::Event> wait_for = *submission.wait_for;
  for (Step& step : steps_) {
    PassKernel& kernel = step.kernel;
    if (step.from)
      bind(kernel, End::source, step.from->access.array, binding(step.from->access.array, operands));
    if (step.to) bind(kernel, End::target, step.to->access.array, binding(step.to->access.array, operands));
    if (kernel.takes("spectrum")) kernel.set("spectrum", operands.scratch);
    if (kernel.takes("launch_number")) kernel.set("launch_number", unused_launch_number());

    const Stripes stripes = step.groups != 0 ? Stripes{step.groups} : kernel.stripes(step.sequences);
    cl::Event passed;
    kernel.launch(stripes, {submission.queue, &wait_for,
                            &step == &steps_.back() ? submission.done
                            : in_order              ? nullptr
                                                    : &passed});
    wait_for.assign(in_order ? 0 : 1, passed);
  }
}

}  // namespace lehmer::fft
