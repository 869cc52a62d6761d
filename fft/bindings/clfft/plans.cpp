#include "bindings/clfft/plans.hpp"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "engine/planner.hpp"

namespace lehmer::clfft {
namespace {

struct Table {
  std::mutex mutex;
  std::map<clfftPlanHandle, std::shared_ptr<Plan>> plans;
  clfftPlanHandle last_handle = 0;
};

// Never destroyed: at exit, the driver may be gone before the plans that a client left behind.
Table& table() {
  static Table& only = *new Table;
  return only;
}

std::atomic<bool> dumps = false;

fft::Options options_from_environment() {
  fft::Options options;
  if (const char* const folder = std::getenv("CLFFT_CACHE_PATH")) options.cache_folder = folder;
  return options;
}

void dump(const std::string& source) {
  static std::atomic<unsigned> count = 0;
  std::ofstream file("clfft.kernel.lehmer" + std::to_string(++count) + ".cl");
  require(static_cast<bool>(file << source), CLFFT_FILE_CREATE_FAILURE);
}

fft::Buffer buffer_of(const Side& side, const cl_mem* buffers) {
  require(buffers != nullptr, CLFFT_INVALID_ARG_VALUE);
  require(buffers[0] != nullptr && (!side.is_planar() || buffers[1] != nullptr), CLFFT_INVALID_MEM_OBJECT);
  return side.is_planar() ? fft::Buffer::planar(buffers[0], buffers[1]) : fft::Buffer(buffers[0]);
}

cl_mem whole_buffer(cl_mem memory) {
  cl_mem parent = nullptr;
  clGetMemObjectInfo(memory, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof(cl_mem), static_cast<void*>(&parent),
                     nullptr);
  return parent != nullptr ? parent : memory;
}

// Clients give an out-of-place plan the same buffers twice. Such an input is read from a copy, which OpenCL
// frees once the transform is done.
class SeparatedInput {
 public:
  SeparatedInput(fft::Buffer& input, const fft::Buffer& output, fft::Launch& launch) {
    for (cl_mem* const plane : {&input.memory, &input.imaginary}) {
      const auto is_shared = [&](cl_mem other) {
        return other != nullptr && *plane != nullptr && whole_buffer(other) == whole_buffer(*plane);
      };
      if (is_shared(output.memory) || is_shared(output.imaginary))
        *plane = copy_of(cl::Buffer(*plane, true), launch);
    }
  }

 private:
  cl_mem copy_of(const cl::Buffer& original, fft::Launch& launch) {
    const std::size_t bytes = original.getInfo<CL_MEM_SIZE>();
    const cl::Buffer& copy =
        copies_.emplace_back(original.getInfo<CL_MEM_CONTEXT>(), CL_MEM_READ_WRITE, bytes);
    std::vector<cl::Event> wait_for;
    for (cl_event event : launch.wait_for) wait_for.emplace_back(event, true);
    cl::CommandQueue(launch.queue, true).enqueueCopyBuffer(original, copy, 0, 0, bytes, &wait_for, &copied_);
    launch.wait_for = {&copied_(), 1};
    return copy();
  }

  std::vector<cl::Buffer> copies_;
  cl::Event copied_;
};

// lehmer::fft has one exception for all bad arguments, so the status comes from where it struck.
template <typename Call>
void refusing_with(clfftStatus status, Call call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    if (dumps) std::fprintf(stderr, "clFFT: %s\n", error.what());
    throw Refusal{status};
  }
}

}  // namespace

Plan::Plan(cl_context context, Settings settings) : settings_(std::move(settings)) {
  require(context != nullptr, CLFFT_INVALID_CONTEXT);
  context_ = cl::Context(context, true);
}

Settings& Plan::change() {
  baked_.clear();
  scratch_of_queues_.clear();
  return settings_;
}

void Plan::bake(cl_command_queue given_queue) {
  if (!baked_.empty()) return;
  const cl::CommandQueue queue = fft::queue_or_first_device(given_queue, context_);
  require(queue.getInfo<CL_QUEUE_CONTEXT>()() == context_(), CLFFT_INVALID_CONTEXT);
  const fft::Direction first = settings_.direction_for(CLFFT_FORWARD),
                       second = settings_.direction_for(CLFFT_BACKWARD);
  Plans plans;
  refusing_with(CLFFT_INVALID_PLAN, [&] {
    const auto make_plan = [&](fft::Direction direction) {
      return std::make_shared<fft::Plan>(queue(), settings_.describe(direction), options_from_environment());
    };
    plans[first] = make_plan(first);
    plans[second] =
        settings_.describe(second) == settings_.describe(first) ? plans[first] : make_plan(second);
    // This finds any fault in the settings or callbacks. A second direction may never be needed.
    plans[first]->compile(first);
  });
  if (dumps) {
    for (const auto& [direction, plan] : plans) dump(plan->source(direction));
  }
  settings_.drop_unit_axes();
  queue_ = queue;
  baked_ = std::move(plans);
}

std::size_t Plan::scratch_bytes() const {
  require(!baked_.empty(), CLFFT_INVALID_OPERATION);
  return std::max(baked_.begin()->second->scratch_bytes(), baked_.rbegin()->second->scratch_bytes());
}

// Calls that share scratch wait for each other, and for whatever their queues hold. So each further queue
// gets its own, if it keeps its calls in order.
cl_mem Plan::scratch_for(cl_command_queue other) {
  constexpr std::size_t most_queues = 16;
  if (!scratch_of_queues_.contains(other)) {
    const cl::CommandQueue queue(other, true);  // Retained, so that no later queue gets its handle.
    if (scratch_bytes() == 0 ||
        (queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
      return nullptr;
    if (scratch_of_queues_.size() == most_queues) scratch_of_queues_.clear();
    scratch_of_queues_[other] = {queue, cl::Buffer(context_, CL_MEM_READ_WRITE, scratch_bytes())};
  }
  return scratch_of_queues_[other].second();
}

void Plan::enqueue(clfftDirection asked, const cl_mem* inputs, const cl_mem* outputs, fft::Launch launch) {
  const fft::Direction direction = settings_.direction_for(asked);
  bake(launch.queue);
  if (launch.queue != queue_()) {  // Releasing a queue flushes it, which would slow small transforms.
    require(
        cl::CommandQueue(launch.queue, true).getInfo<CL_QUEUE_DEVICE>() == queue_.getInfo<CL_QUEUE_DEVICE>(),
        CLFFT_DEVICE_MISMATCH);
  }
  fft::Buffer input = buffer_of(settings_.in, inputs);
  const fft::Buffer output = settings_.location == CLFFT_INPLACE ? input : buffer_of(settings_.out, outputs);
  std::optional<SeparatedInput> separated;
  if (settings_.location == CLFFT_OUTOFPLACE) separated.emplace(input, output, launch);
  // A client may have sized its scratch for clFFT's needs. The plan then uses its own.
  if (launch.scratch != nullptr &&
      cl::Buffer(launch.scratch, true).getInfo<CL_MEM_SIZE>() < scratch_bytes()) {
    launch.scratch = nullptr;
  }
  if (launch.scratch == nullptr && launch.queue != queue_()) launch.scratch = scratch_for(launch.queue);
  // A large prime factor makes calls follow each other. With an event, the next waits for no other work.
  cl::Event done;
  if (launch.done == nullptr && !std::ranges::all_of(settings_.lengths, fft::has_direct_transform))
    launch.done = &done();
  launch.load_data = settings_.in.callback_data();
  launch.store_data = settings_.out.callback_data();
  refusing_with(CLFFT_INVALID_BUFFER_SIZE,
                [&] { baked_.at(direction)->run(direction, input, output, launch); });
}

clfftPlanHandle add_plan(cl_context context, Settings settings) {
  auto plan = std::make_shared<Plan>(context, std::move(settings));
  const std::lock_guard lock(table().mutex);
  table().plans.emplace(++table().last_handle, std::move(plan));
  return table().last_handle;
}

std::shared_ptr<Plan> find_plan(clfftPlanHandle handle) {
  const std::lock_guard lock(table().mutex);
  const auto found = table().plans.find(handle);
  require(found != table().plans.end(), CLFFT_INVALID_PLAN);
  return found->second;
}

void remove_plan(clfftPlanHandle handle) {
  const std::lock_guard lock(table().mutex);
  require(table().plans.erase(handle) == 1, CLFFT_INVALID_PLAN);
}

void remove_all_plans() {
  const std::lock_guard lock(table().mutex);
  table().plans.clear();
  table().last_handle = 0;
}

void set_dumping(bool dumps_programs) { dumps = dumps_programs; }

}  // namespace lehmer::clfft
