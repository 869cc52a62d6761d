// An entry has a line for each pass: its sequences, its group size and its radices. A design in lockstep
// starts with a line that says so.
#include "tuning/winners.hpp"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "planner/shared_kernel.hpp"
#include "squaring/lengths.hpp"

namespace lehmer::bignum {
namespace {

constexpr std::string_view lockstep_line = "lockstep\n";

std::string encode(const fft::Design& design) {
  std::string text(design.in_lockstep ? lockstep_line : "");
  for (const fft::Scheme& scheme : design.schemes) {
    text += std::to_string(scheme.sequences) + ' ' + std::to_string(scheme.group_size);
    for (const std::size_t radix : scheme.radices) text += ' ' + std::to_string(radix);
    text += '\n';
  }
  return text;
}

fft::Design decode(const std::string& text, const fft::Target& target) {
  std::vector<fft::Scheme> schemes;
  const bool in_lockstep = text.starts_with(lockstep_line);
  std::istringstream lines(text.substr(in_lockstep ? lockstep_line.size() : 0));
  std::size_t points = 1;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream numbers(line);
    fft::Scheme& scheme = schemes.emplace_back();
    numbers >> scheme.sequences >> scheme.group_size;
    scheme.radices.assign(std::istream_iterator<std::size_t>(numbers), {});
    points *= scheme.length();
  }
  return {fft::squaring_problem(2 * points, 1, target), schemes, 0, in_lockstep};
}

bool can_be_planned(const fft::Design& design, const fft::Target& target) {
  if (!design.in_lockstep) return fft::is_on_offer(design, target);
  return std::ranges::count(rank_lockstep_designs(design.problem, target), design.schemes,
                            &fft::Design::schemes) != 0;
}

}  // namespace

StoredWinner::StoredWinner(const std::filesystem::path& folder, const fft::Runtime& runtime,
                           const fft::Design& untuned)
    : untuned_(untuned),
      target_(runtime.target()),
      entry_(folder, runtime.device(), "tuned", encode(untuned)) {}

// The winner may come from another release, or from a process with other limits.
fft::Design StoredWinner::design_for(std::uint32_t exponent) const {
  const std::optional<std::string> text = entry_.read();
  if (!text) return untuned_;
  const fft::Design winner = decode(*text, target_);
  const bool is_safe = exponent <= largest_safe_exponent(2 * winner.problem.points);
  return is_safe && can_be_planned(winner, target_) ? winner : untuned_;
}

bool StoredWinner::store(const fft::Design& winner) const {
  return entry_.write([&] { return encode(winner); });
}

}  // namespace lehmer::bignum
