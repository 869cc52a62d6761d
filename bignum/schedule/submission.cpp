#include "schedule/submission.hpp"

#include <algorithm>
#include <ranges>

namespace lehmer::bignum {
namespace {

// Whether the number can go from this operation to the next without a visit to its register. Only a launch's
// end makes a new factor visible to all groups.
bool continues(std::span<const Operation> operations) {
  return operations.size() > 1 && operations[0].kind != records::PREPARE && operations[1].copied == nullptr &&
         operations[1].target == operations[0].target;
}

// Returns whether the number has to be stored after these steps.
bool take_steps(Seat& seat, std::size_t steps) {
  Request& request = *seat.request;
  Operation& operation = request.operations.front();
  Slice& slice = seat.slices.emplace_back(operation, seat.entries, !request.is_in_transform);
  slice.operation.steps = steps;
  seat.entries += steps + (slice.loads ? 1 : 0);
  operation.steps -= steps;
  if (operation.steps != 0) {
    operation.shift = request.member.layout.shift_after(operation.shift, steps);
    return false;
  }
  const bool stores = !continues(request.operations);
  request.operations = request.operations.subspan(1);
  return stores;
}

void write_slice(const Slice& slice, const Member& member, records::Step* entry) {
  const Operation& operation = slice.operation;
  records::Step step{.member = static_cast<std::uint32_t>(member.index),
                     .register_index = operation.target->index,
                     .factor_index = operation.factor != nullptr ? operation.factor->index : 0,
                     .operation = static_cast<std::uint8_t>(operation.kind),
                     .multiplier = operation.is_product() ? operation.multiplier : std::uint8_t{1},
                     .other = operation.other,
                     .saved_index = records::NOT_SAVED};
  if (operation.saved != nullptr) step.saved_index = static_cast<std::uint32_t>(operation.saved->index);
  if (!operation.is_product()) member.tables.scale(step, operation.multiplier);
  if (slice.loads) (*entry++ = step).source = records::REGISTER;
  for (std::uint32_t left = operation.steps, shift = operation.shift; left > 0; --left) {
    shift = member.layout.doubled(shift);
    if (operation.subtrahend != 0) member.tables.subtract(step, operation.subtrahend, shift);
    if (left == 1 && slice.stores) step.sink = records::REGISTER;
    *entry++ = step;
  }
}

void verify_slice(const Slice& slice, Member& member, const Report& report, std::size_t entry) {
  const Operation& operation = slice.operation;
  // The checksum travels with the words, so whatever reads the copy next checks it.
  if (operation.copied != nullptr) operation.target->checksum = operation.copied->checksum;
  if (slice.loads) ChecksumVerifier::check_load(*operation.target, report.sums(entry++));
  for (std::uint32_t left = operation.steps, shift = operation.shift; left > 0; --left) {
    shift = member.layout.doubled(shift);
    member.verifier.check_step(operation, shift, report.sums(entry++));
  }
}

}  // namespace

bool Submission::admit(const Operation& operation) {
  cl_mem wanted = operation.factor != nullptr ? operation.factor->bank : factors;
  if (operation.copied != nullptr || (registers != nullptr && registers != operation.target->bank) ||
      (factors != nullptr && factors != wanted)) {
    return false;
  }
  registers = operation.target->bank;
  factors = wanted;
  return true;
}

// A copy is no step, so it ends one submission and comes first in the next.
void Submission::seat(std::span<Request* const> requests) {
  for (Request* request : requests) {
    if (request->operations.empty()) continue;
    const auto steps = std::ranges::find(request->operations, nullptr, &Operation::copied);
    if (steps != request->operations.end() && !admit(*steps)) continue;
    Seat& seat = seats.emplace_back(request);
    for (const Operation& copy : std::span(request->operations.begin(), steps))
      seat.slices.emplace_back(copy);
    request->operations = {steps, request->operations.end()};
    request->last_submission = number;
  }
  busy_seats =
      std::ranges::stable_partition(seats, [](const Seat& seat) { return !seat.request->operations.empty(); })
          .begin() -
      seats.begin();
}

// Unless each has its own group, a launch takes all its members one step on. They then load and store
// together.
void Submission::fill(std::size_t steps, bool is_lone) {
  const std::size_t together = schedule == Schedule::group_per_number ? 1 : busy_seats;
  for (std::size_t first = 0; first < busy_seats; first += together) {
    fill_together(std::span(seats).subspan(first, together), steps + 1, is_lone);
    entries_per_seat = std::max(entries_per_seat, seats[first].entries);
  }
}

void Submission::fill_together(std::span<Seat> together, std::size_t most_entries, bool is_lone) {
  const Seat& any = together.front();
  for (bool goes_on = true; goes_on;) {
    std::uint64_t steps = most_entries - any.entries - (any.request->is_in_transform ? 0 : 1);
    for (const Seat& seat : together) steps = std::min(steps, seat.request->operations.front().steps);
    bool stores = false;
    for (Seat& seat : together) stores |= take_steps(seat, steps);
    goes_on = any.entries + 2 <= most_entries && std::ranges::all_of(together, [&](const Seat& seat) {
                return !seat.request->operations.empty() && admit(seat.request->operations.front());
              });
    stores |= !goes_on && !is_lone;  // The seats change with the next submission.
    for (Seat& seat : together) {
      seat.slices.back().stores = stores;
      seat.request->is_in_transform = !stores;
    }
  }
}

void Submission::write_table(std::span<records::Step> table) const {
  for (const auto& [index, seat] : std::views::enumerate(std::span(seats).first(busy_seats))) {
    records::Step* const first = &table[index * entries_per_seat];
    for (const Slice& slice : seat.slices)
      write_slice(slice, seat.request->member, first + slice.first_entry);
    if (seat.entries < entries_per_seat) first[seat.entries] = {.source = records::NO_WORDS};
  }
}

void Submission::verify(const Report& report) const {
  for (const auto& [index, seat] : std::views::enumerate(seats)) {
    try {
      if (seat.request->error) continue;
      for (const Slice& slice : seat.slices)
        verify_slice(slice, seat.request->member, report, index * entries_per_seat + slice.first_entry);
    } catch (const CheckFailure&) {
      seat.request->error = std::current_exception();
    }
  }
}

}  // namespace lehmer::bignum
