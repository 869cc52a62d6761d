#include "squaring/carry_tables.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <tuple>
#include <utility>

namespace lehmer::bignum {
namespace {

// Of the weights. It keeps every value of the transforms below 2, as kernels/pass/marks.cl needs.
constexpr double scale = 0x1p-64;

cl_uint turned(cl_uint turn, cl_uint more) { return (turn + more) % Checksum::order_of_two; }

}  // namespace

CarryTables::CarryTables(const WordLayout& layout, const fft::SpectrumPasses& spectrum)
    : layout_(layout), centre_(2 * spectrum.centre()), has_lanes_(spectrum.passes().front().lanes > 1) {
  const fft::Pass& columns = spectrum.passes().front();
  const fft::Stage& stage = *columns.middle();
  runs_ = stage.radix;
  run_words_ = 2 * stage.width;
  row_words_ = layout.length() / columns.duty.length;
  task_of_row_.resize(stage.tasks);
  for (cl_uint task = 0; task < stage.tasks; ++task) {
    task_of_row_[evaluate(stage.offset_of_butterfly, evaluate(stage.butterfly_of_task, task))] = task;
  }
  // A task adds up carries times word weights in 64 bits. With the weights at their smallest, that sum is
  // further from overflowing than a single carry is.
  const std::vector<Origin> words = words_of_a_task();
  double least = std::numeric_limits<double>::infinity();
  cl_uint best = 0;
  for (cl_uint turns = 0; turns < Checksum::order_of_two; ++turns) {
    double variance = 0;
    for (const Origin& word : words)
      variance += std::exp2(2 * turned(word.turn, Checksum::order_of_two - turns));
    if (variance < least) std::tie(least, best) = std::pair(variance, turns);
  }
  borrowed_turns_ = best;
}

cl_uint CarryTables::fraction(std::uint64_t half_steps) const {
  return static_cast<cl_uint>((half_steps << 31U) / layout_.length());
}

Origin CarryTables::origin(std::uint64_t word) const {
  const long double weight = layout_.weight(word);
  return {static_cast<double>(weight), static_cast<double>(1 / weight), fraction(2 * layout_.phase(word)),
          layout_.turn(layout_.phase(word))};
}

std::vector<Origin> CarryTables::origins() const {
  const std::size_t tasks = task_of_row_.size();
  std::vector<Origin> origins(tasks);
  for (std::size_t row = 0; row < tasks; ++row) {
    const std::uint64_t word = (row * row_words_ + layout_.length() - centre_) % layout_.length();
    Origin& entry = origins[task_of_row_[row]] = origin(word);
    entry.turn = turned(entry.turn, borrowed_turns_);
    entry.task_above = task_of_row_[(row + tasks - 1) % tasks];
    entry.weight *= scale;
    // This also undoes the scale of a transform and its inverse, at no cost.
    entry.unweight = static_cast<double>(2 / (layout_.weight(word) * scale * scale * layout_.length()));
    // Half a step keeps sums of truncated phases on the right side of every comparison.
    entry.phase = fraction(2 * layout_.phase(word) + 1);
  }
  for (std::size_t word = 0; word < row_words_; word += run_words_) origins.push_back(origin(word));
  return origins;
}

std::uint64_t CarryTables::word_of_a_task(std::size_t index) const {
  return index / run_words_ * task_of_row_.size() * row_words_ + index % run_words_;
}

std::vector<Origin> CarryTables::words_of_a_task() const {
  std::vector<Origin> words;
  for (std::size_t i = 0; i < runs_ * run_words_; ++i) words.push_back(origin(word_of_a_task(i)));
  return words;
}

std::vector<std::byte> CarryTables::word_table() const {
  const std::vector<Origin> words = words_of_a_task();
  std::vector<std::byte> table;
  const auto append = [&](auto field) {
    const auto bytes = std::as_bytes(std::span(&field, 1));
    table.insert(table.end(), bytes.begin(), bytes.end());
  };
  const auto check_weight = [&](const Origin& word) {
    return cl_int{1} << turned(word.turn, Checksum::order_of_two - borrowed_turns_);
  };
  if (has_lanes_) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::uint64_t word = word_of_a_task(i);
      const double base = std::exp2(layout_.first_bit(word + 1) - layout_.first_bit(word));
      const cl_int check = check_weight(words[i]);
      append(std::array<cl_double, 6>{words[i].weight, words[i].unweight, base, 1 / base,
                                      static_cast<double>(check & 0xffff), static_cast<double>(check >> 16)});
      append(std::array<cl_long, 2>{~words[i].phase, ~origin(word + 1).phase});
    }
    return table;
  }
  for (const Origin& word : words) append(word.weight);
  for (const Origin& word : words) append(word.unweight);
  for (const Origin& word : words) append(~word.phase);
  for (const Origin& word : words) append(-check_weight(word));
  append(cl_uint{layout_.small_bits()});
  append(fraction(2 * layout_.big_phases()));
  return table;
}

// A batch asks for millions of steps a second, hence the 32-bit divisions.
Step CarryTables::subtracting(Subtrahend subtrahend) const {
  const auto split = [](cl_uint number, cl_uint unit) { return std::pair(number / unit, number % unit); };
  const std::size_t length = layout_.length(), word = layout_.word_of_bit(subtrahend.shift) + centre_;
  const auto [row, in_row] = split(word < length ? word : word - length, row_words_);
  const auto [run, first_row] = split(row, task_of_row_.size());
  const auto [tile, in_run] = split(in_row, run_words_);
  const auto words = static_cast<double>(length);
  const double weighted_bit = std::exp2(static_cast<double>(layout_.phase_of_bit(subtrahend.shift)) / words);
  return {.subtrahend = subtrahend.value * weighted_bit * scale * scale * words / 2,
          .subtrahend_tile = tile,
          .subtrahend_task = task_of_row_[first_row],
          .subtrahend_word = static_cast<cl_uint>(run * run_words_ + in_run)};
}

}  // namespace lehmer::bignum
