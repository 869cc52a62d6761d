#include "input/values.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <optional>

#include "system/file.hpp"

namespace lehmer::app {
namespace {

bool is_decimal(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string map_letters(std::string_view text, int (*map)(int)) {
  std::string result(text);
  for (char& letter : result) letter = static_cast<char>(map(static_cast<unsigned char>(letter)));
  return result;
}

// A positive number times the value of the unit after it.
std::optional<double> parse_scaled(std::string_view text, const std::map<std::string, double>& units) {
  constexpr double largest = 1e12;
  text = trim(text);
  double number = 0;
  const char* const end = text.data() + text.size();
  const char* const rest = std::from_chars(text.data(), end, number, std::chars_format::fixed).ptr;
  const auto unit = units.find(lower_case(trim({rest, end})));
  if (unit == units.end() || !(number > 0 && number < largest)) return std::nullopt;
  return number * unit->second;
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string lower_case(std::string_view text) { return map_letters(text, std::tolower); }
std::string upper_case(std::string_view text) { return map_letters(text, std::toupper); }

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t most = 100;
  return std::string(text.substr(0, most)) + (text.size() > most ? "..." : "");
}

bool is_hex(std::string_view text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

std::uint64_t parse_count(std::string_view text) {
  text = trim(text);
  if (!is_decimal(text)) refuse("\"{}\" is not a whole number; write digits only", excerpt(text));
  std::uint64_t count = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), count).ec != std::errc()) {
    refuse("{} is too large", excerpt(text));
  }
  return count;
}

std::uint64_t parse_exponent(std::string_view text) {
  const bool has_prefix = text.size() > 1 && (text.front() == 'M' || text.front() == 'm');
  return in_context("the exponent", [&] { return parse_count(text.substr(has_prefix ? 1 : 0)); });
}

double parse_duration(std::string_view text) {
  const auto seconds = parse_scaled(text, {{"s", 1}, {"m", 60}, {"h", 3600}});
  if (!seconds) refuse("\"{}\" is not a duration; write one like 30s, 10m or 1.5h", excerpt(text));
  return *seconds;
}

std::size_t parse_length(std::string_view text) {
  const auto words = parse_scaled(text, {{"", 1}, {"k", 1 << 10}, {"m", 1 << 20}});
  if (!words || *words < 1)
    refuse("\"{}\" is not a length; write one like 4096, 512K or 7.5M", excerpt(text));
  return static_cast<std::size_t>(*words);
}

std::vector<mpz_class> parse_factors(std::string_view text, char separator) {
  constexpr std::size_t most_digits = 100'000;
  if (text.size() > most_digits) refuse("the factors may have at most {} digits in all", most_digits);
  std::vector<mpz_class> factors;
  for (const std::string_view part : split(text, separator)) {
    if (!is_decimal(part))
      refuse("the factor \"{}\" is not a whole number; write digits only", excerpt(part));
    factors.emplace_back(std::string(part), 10);
  }
  return factors;
}

std::string read_text(const fs::path& path) {
  constexpr std::size_t most_megabytes = 64;
  if (!fs::exists(path)) refuse("{} does not exist", path.string());
  if (fs::is_directory(path)) refuse("{} is a folder, not a file", path.string());
  std::string text = open_to_read(path).read((most_megabytes << 20) + 1);
  if (text.size() > most_megabytes << 20) refuse("{} is larger than {} MiB", path.string(), most_megabytes);
  if (text.find('\0') != std::string::npos) {
    refuse("{} is UTF-16 or not text at all; save it as UTF-8", path.string());
  }
  return text;
}

}  // namespace lehmer::app
