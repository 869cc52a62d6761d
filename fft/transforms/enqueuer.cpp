#include "transforms/enqueuer.hpp"

#include <algorithm>
#include <utility>

namespace lehmer::fft {
namespace {

Binding binding(Operand operand, cl_mem callback_data) {
  const Buffer& buffer = operand.buffer;
  return {buffer.memory, buffer.imaginary, buffer.offset * operand.array.element_scalars(), callback_data};
}

}  // namespace

void Enqueuer::require(std::size_t scratch_bytes) {
  const std::size_t bytes = std::max(scratch_bytes, plan_context_->setup().scratch_bytes());
  if (bytes > scratch_bytes_) scratch_ = {};
  scratch_bytes_ = bytes;
}

void Enqueuer::check_memory(const Array& input, const Array& output, bool in_place) const {
  const Runtime& runtime = plan_context_->runtime();
  const auto bytes = [&](const Array& array) {
    const std::size_t plane = array.extent() * array.element_bytes(runtime.target());
    runtime.check_buffer_size(plane);
    return array.format == Format::planar ? 2 * plane : plane;
  };
  runtime.check_buffer_size(scratch_bytes_);
  const std::size_t needed =
      scratch_bytes_ + (in_place ? std::max(bytes(input), bytes(output)) : bytes(input) + bytes(output));
  const std::size_t present = runtime.device().getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  if (needed > present) {
    throw Error("the data and scratch need " + std::to_string(needed >> 20) + " MiB, but the device has " +
                    std::to_string(present >> 20) + " MiB",
                CL_MEM_OBJECT_ALLOCATION_FAILURE);
  }
}

void Enqueuer::compile(LaunchList& launches) {
  plan_context_->setup().compile();
  launches.compile();
}

std::optional<cl::CommandQueue> Enqueuer::other_queue(const Launch& launch) const {
  const Runtime& runtime = plan_context_->runtime();
  if (launch.queue == nullptr || launch.queue == runtime.queue()()) return std::nullopt;
  cl::CommandQueue queue(launch.queue, true);
  if (queue.getInfo<CL_QUEUE_CONTEXT>() != runtime.context() ||
      queue.getInfo<CL_QUEUE_DEVICE>() != runtime.device()) {
    throw std::invalid_argument("the queue belongs to another context or device than the plan");
  }
  return queue;
}

void Enqueuer::follow_last_call(const cl::CommandQueue& queue, bool in_order,
                                std::vector<cl::Event>& wait_for) {
  if (last_queue_() == nullptr || (in_order && last_queue_ == queue)) return;
  if (last_event_() == nullptr) last_queue_.enqueueMarkerWithWaitList(nullptr, &last_event_);
  if (last_queue_ != queue) last_queue_.flush();  // Or the event might never complete.
  // An event that has failed would fail every later call.
  if (last_event_.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_COMPLETE) wait_for.push_back(last_event_);
}

void Enqueuer::run(LaunchList& launches, Operand input, Operand output, bool in_place, const Launch& launch) {
  run([&](const Operands& operands, const LaunchOrder& order,
          bool in_order) { launches.enqueue(operands, order, in_order); },
      input, output, in_place, launch);
}

void Enqueuer::run(const Commands& commands, Operand input, Operand output, bool in_place,
                   const Launch& launch) {
  const std::optional<cl::CommandQueue> other = other_queue(launch);
  const cl::CommandQueue& queue = other ? *other : plan_context_->runtime().queue();
  const bool in_order = (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  const bool owns_scratch = scratch_bytes_ != 0 && launch.scratch == nullptr;
  Footprint footprint(plan_context_->runtime());
  if (scratch_bytes_ != 0 && !owns_scratch) footprint.add("scratch", launch.scratch, 0, scratch_bytes_, true);
  Footprint apart_from_input = footprint;
  footprint.add("input", input.buffer, input.array, false);
  if (output.array.store == Store::output)
    (in_place ? apart_from_input : footprint).add("output", output.buffer, output.array, true);
  if (owns_scratch && scratch_() == nullptr) scratch_ = plan_context_->runtime().allocate(scratch_bytes_);
  const Operands operands{binding(input, launch.load_data), binding(output, launch.store_data),
                          owns_scratch ? scratch_() : launch.scratch};

  std::vector<cl::Event> wait_for;
  for (cl_event event : launch.wait_for) wait_for.emplace_back(event, true);
  const bool shares_memory = owns_scratch || has_state_ || !plan_context_->setup().empty();
  if (shares_memory) follow_last_call(queue, in_order, wait_for);
  cl::Event done;
  if (!is_set_up_ && !plan_context_->setup().empty()) {
    plan_context_->setup().enqueue(operands, {&queue, &wait_for, &done}, in_order);
    last_queue_ = queue;
    last_event_ = std::exchange(done, {});
    wait_for = {last_event_};
    is_set_up_ = true;
  }
  // An event costs a GPU 2.5 µs, so calls on the plan's own queue leave it to a later marker if they can.
  const bool needs_event = launch.done != nullptr || (shares_memory && (!in_order || other));
  commands(operands, {&queue, &wait_for, needs_event ? &done : nullptr}, in_order);
  if (shares_memory) {
    if (last_queue_ != queue) last_queue_ = queue;
    last_event_ = done;
  }
  if (launch.done != nullptr) *launch.done = std::exchange(done(), nullptr);
}

}  // namespace lehmer::fft
