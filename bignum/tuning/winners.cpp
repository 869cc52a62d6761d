// An entry has a line for each pass: its sequences, its group size and its radices.
#include "tuning/winners.hpp"

#include <iterator>
#include <sstream>

#include "squaring/lengths.hpp"

namespace lehmer::bignum {
namespace {

std::string encode(const fft::Design& design) {
  std::string text;
  for (const fft::Scheme& scheme : design.schemes) {
    text += std::to_string(scheme.sequences) + ' ' + std::to_string(scheme.group_size);
    for (const std::size_t radix : scheme.radices) text += ' ' + std::to_string(radix);
    text += '\n';
  }
  return text;
}

fft::Design decode(const std::string& text, const fft::Target& target) {
  std::vector<fft::Scheme> schemes;
  std::istringstream lines(text);
  std::size_t points = 1;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream numbers(line);
    fft::Scheme& scheme = schemes.emplace_back();
    numbers >> scheme.sequences >> scheme.group_size;
    scheme.radices.assign(std::istream_iterator<std::size_t>(numbers), {});
    points *= scheme.length();
  }
  return {fft::squaring_problem(2 * points, 1, target), schemes};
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
  return is_safe && fft::is_on_offer(winner, target_) ? winner : untuned_;
}

bool StoredWinner::store(const fft::Design& winner) const {
  return entry_.write([&] { return encode(winner); });
}

}  // namespace lehmer::bignum
