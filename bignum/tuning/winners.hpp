// The tuned designs on disk.
#pragma once

#include <filesystem>

#include "opencl/disk_cache.hpp"
#include "opencl/runtime.hpp"
#include "planner/planner.hpp"

namespace lehmer::bignum {

/// The design that timing preferred to the cost model's choice, `untuned`.
class StoredWinner {
 public:
  StoredWinner(const std::filesystem::path& folder, const fft::Runtime& runtime, const fft::Design& untuned);

  /// The winner, or the untuned design if there is none that is safe for the exponent.
  [[nodiscard]] fft::Design design_for(std::uint32_t exponent) const;
  /// Returns whether it worked.
  [[nodiscard]] bool store(const fft::Design& winner) const;

 private:
  fft::Design untuned_;
  fft::Target target_;
  fft::CacheEntry entry_;
};

}  // namespace lehmer::bignum
