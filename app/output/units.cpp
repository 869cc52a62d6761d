#include "output/units.hpp"

#include <fmt/core.h>

#include <cmath>

namespace lehmer::app {

std::string format_duration(double seconds) {
  constexpr long long minute = 60;
  constexpr long long hour = 60 * minute;
  constexpr long long day = 24 * hour;
  const long long whole = std::llround(seconds);
  if (whole < minute) return fmt::format("{}s", whole);
  if (whole < hour) return fmt::format("{}m {:02}s", whole / minute, whole % minute);
  if (whole < day) return fmt::format("{}h {:02}m", whole / hour, whole % hour / minute);
  return fmt::format("{}d {:02}h", whole / day, whole % day / hour);
}

std::string format_bytes(std::uint64_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size < 1e3) return fmt::format("{} B", bytes);
  if (size < 1e6) return fmt::format("{:.1f} kB", size / 1e3);
  if (size < 1e9) return fmt::format("{:.1f} MB", size / 1e6);
  return fmt::format("{:.1f} GB", size / 1e9);
}

}  // namespace lehmer::app
