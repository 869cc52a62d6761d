#include "schedule/launcher.hpp"

#include <algorithm>

namespace lehmer::bignum {
namespace {

using records::Step;

// Whether every seat squares in `count` entries from `first` on.
bool squares_in(const Submission& submission, std::size_t first, std::size_t count) {
  return std::ranges::all_of(submission.seats, [&](const Seat& seat) {
    return std::ranges::all_of(seat.slices, [&](const Slice& slice) {
      const std::size_t start = slice.first_entry + (slice.loads ? 1 : 0);
      return slice.operation.kind == records::SQUARE || start >= first + count ||
             start + slice.operation.steps <= first;
    });
  });
}

fft::Stripes stripes_of(const fft::PassKernel& columns, std::size_t length_on_gpu,
                        const fft::Target& target) {
  const fft::Pass& pass = columns.pass();
  if (target.shape == fft::Shape::cpu) return columns.stripes(pass.spec.member_sequences, 1);
  return {fft::divide_up(pass.member_tiles(), length_on_gpu), length_on_gpu, length_on_gpu};
}

}  // namespace

Launcher::SubmissionBuffers::SubmissionBuffers(const fft::Runtime& runtime, std::size_t entries,
                                               std::size_t record_copies)
    : table(runtime, entries),
      steps(runtime.allocate(entries * sizeof(Step), CL_MEM_READ_ONLY)),
      report(runtime, entries, record_copies) {}

Launcher::Launcher(fft::Runtime runtime, const SquaringPlan& plan, const CarryStyle& style)
    : runtime_(std::move(runtime)),
      choice_(plan.choice),
      spectrum_(runtime_, choice_),
      storage_(runtime_, spectrum_),
      maker_(runtime_, spectrum_, storage_, style, plan.schedule),
      schedule_(maker_.schedule()),
      points_(runtime_.allocate(spectrum_.buffer_bytes(), CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS)),
      deferred_(runtime_.allocate(plan.members() * plan.length() * sizeof(cl_int))),
      mailboxes_(zeroed_words(maker_.mailbox_words())),
      ready_flags_(zeroed_words(maker_.ready_flags())),
      buffers_{make_buffers(), make_buffers()},
      middle_forward_(spectrum_.middle_forward()),
      middle_backward_(spectrum_.middle_backward()) {}

Launcher::SubmissionBuffers Launcher::make_buffers() const {
  return {runtime_, choice_.problem.batch * (bounded_steps(SIZE_MAX, schedule_) + 1), maker_.record_copies()};
}

cl::Buffer Launcher::zeroed_words(std::size_t per_member) const {
  const std::size_t bytes = choice_.problem.batch * per_member * sizeof(cl_long);
  cl::Buffer buffer = runtime_.allocate(bytes);
  runtime_.queue().enqueueFillBuffer(buffer, cl_long{0}, 0, bytes);
  return buffer;
}

std::string Launcher::plan() const {
  return std::format("{}: {}, {}", target().numbers->name, to_string(spectrum_.passes()), name_of(schedule_));
}

Schedule Launcher::schedule_for(std::size_t members) const {
  const bool spreads_out =
      schedule_ == Schedule::group_per_number && is_faster_launched(choice_, members, target());
  return spreads_out ? Schedule::deferred_carries : schedule_.load();
}

std::size_t Launcher::bounded_steps(std::size_t wanted, Schedule schedule) const {
  // Loading and storing cost about one step. Two submissions' launches fit in a driver's queue, so enqueueing
  // never blocks and spins.
  constexpr std::size_t fewest_launched = 32, most_launched = 199;
  constexpr std::size_t most_in_one_launch = 4095, most_entries = 65536;
  if (!has_one_kernel(schedule)) return std::clamp(wanted, fewest_launched, most_launched);
  return std::min(wanted,
                  std::clamp(most_entries / choice_.problem.batch, most_launched, most_in_one_launch));
}

// Each is compiled on first use.
fft::PassKernel& Launcher::kernel(std::optional<Schedule> schedule, bool only_squares) {
  if (const auto known = kernels_.find({schedule, only_squares}); known != kernels_.end())
    return known->second;
  fft::PassKernel made = schedule ? maker_.kernel_of(*schedule, only_squares) : maker_.rows(only_squares);
  made.set("spectrum", points_)
      .set("sequence_count", static_cast<cl_uint>(made.pass().spec.member_sequences))
      .set("origins", storage_.origins)
      .set("mailboxes", mailboxes_)
      .set("ready_flags", ready_flags_)
      .set("deferred", deferred_)
      .set("source", cl_uint{records::TRANSFORM});
  if (storage_.terms) storage_.terms->bind(made);
  return kernels_.emplace(std::pair(schedule, only_squares), std::move(made)).first->second;
}

fft::PassKernel& Launcher::bound(fft::PassKernel& kernel, const Submission& submission, std::size_t entry) {
  const SubmissionBuffers& buffers = buffers_[submission.number % 2];
  const auto& by_value = storage_.word_table_by_value;
  return (by_value ? kernel.set("word_table", *by_value) : kernel.set("word_table", storage_.word_tables))
      .set("steps", buffers.steps)
      .set("steps_per_seat", static_cast<cl_uint>(submission.entries_per_seat))
      .set("step_index", static_cast<cl_uint>(entry))
      .set("report", buffers.report.buffer())
      .set("registers", submission.registers)
      .set("factor", submission.factors)
      .set("epoch", epoch_);
}

void Launcher::enqueue(const Submission& submission) {
  enqueue_copies(submission);
  SubmissionBuffers& buffers = buffers_[submission.number % 2];
  const std::span<Step> table =
      buffers.table.items().first(std::max(submission.busy_seats * submission.entries_per_seat, 1UZ));
  submission.write_table(table);
  buffers.table.write(table, buffers.steps, 0);
  buffers.report.clear(table.size());
  for (std::size_t entry = 0; entry < submission.entries_per_seat;) entry += enqueue_from(submission, entry);
  buffers.report.request();
}

void Launcher::enqueue_copies(const Submission& submission) const {
  const std::size_t bytes = 2 * choice_.problem.points * sizeof(cl_int);
  for (const Seat& seat : submission.seats) {
    for (const Slice& slice : seat.slices) {
      const Residue *from = slice.operation.copied, *to = slice.operation.target;
      if (from == nullptr) break;
      runtime_.queue().enqueueCopyBuffer(cl::Buffer(from->bank, true), cl::Buffer(to->bank, true),
                                         from->index * bytes, to->index * bytes, bytes);
    }
  }
}

// Returns how many entries it has covered. Except with a group each, all seats load and store like the first.
std::size_t Launcher::enqueue_from(const Submission& submission, std::size_t entry) {
  const auto rest =
      buffers_[submission.number % 2].table.items().subspan(entry, submission.entries_per_seat - entry);
  const auto in_transform = [](const Step& step) {
    return step.source == records::TRANSFORM && step.sink == records::TRANSFORM;
  };
  const Schedule schedule = submission.schedule;
  const bool has_own_groups = schedule == Schedule::group_per_number;
  if (!has_own_groups && (!has_one_kernel(schedule) || !in_transform(rest.front()))) {
    if (rest.front().source == records::TRANSFORM)
      enqueue_rows(submission, entry, squares_in(submission, entry, 1));
    enqueue_columns(submission, entry, in_transform(rest.front()), rest.front().source);
    return 1;
  }
  const std::size_t steps =
      has_own_groups ? rest.size() : std::ranges::find_if_not(rest, in_transform) - rest.begin();
  const std::size_t tiles =
      std::max(spectrum_.passes().front().member_tiles() + 1, spectrum_.passes().back().member_tiles());
  bound(kernel(schedule, squares_in(submission, entry, steps)), submission, entry)
      .set("step_count", static_cast<cl_uint>(steps))
      .launch({.count = has_own_groups ? 1 : tiles,
               .members = submission.busy_seats,
               .rounds = schedule == Schedule::fused_steps ? 2 * steps : 1});
  epoch_ += steps * maker_.epochs_per_step();
  return steps;
}

void Launcher::enqueue_rows(const Submission& submission, std::size_t entry, bool only_squares) {
  const auto enqueue_middle = [&](std::vector<fft::PassKernel>& kernels) {
    for (fft::PassKernel& middle : kernels)
      middle.set("spectrum", points_).launch(submission.busy_seats * middle.pass().spec.member_sequences);
  };
  enqueue_middle(middle_forward_);
  fft::PassKernel& rows = bound(kernel(std::nullopt, only_squares), submission, entry);
  fft::Stripes stripes = rows.stripes(rows.pass().spec.member_sequences);
  stripes.members = submission.busy_seats;
  rows.launch(stripes);
  enqueue_middle(middle_backward_);
}

void Launcher::enqueue_columns(const Submission& submission, std::size_t entry, bool stays_in_transform,
                               cl_uint source) {
  const bool waits = stays_in_transform && submission.schedule == Schedule::fused_carries;
  fft::PassKernel& columns =
      bound(kernel(waits ? Schedule::fused_carries : Schedule::deferred_carries, true), submission, entry);
  fft::Stripes stripes = waits ? fft::Stripes{columns.pass().member_tiles() + 1}
                               : stripes_of(columns, maker_.stripe_length(), target());
  stripes.members = submission.busy_seats;
  columns.set("source", source).launch(stripes);
  epoch_ += maker_.epochs_per_step();
  if (waits || source != records::TRANSFORM) return;
  stripes.length = 1;
  columns.set("source", cl_uint{records::DEFERRED}).launch(stripes);
}

const Report& Launcher::wait(const Submission& submission, bool device_stays_busy) {
  Report& report = buffers_[submission.number % 2].report;
  try {
    report.wait(device_stays_busy);
  } catch (const CheckFailure&) {
    schedule_ = Schedule::deferred_carries;
    throw;
  }
  return report;
}

}  // namespace lehmer::bignum
