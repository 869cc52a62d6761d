#pragma once

#include <optional>

#include "squaring/carry_tables.hpp"
#include "squaring/report.hpp"

namespace lehmer::bignum {

/// What the host knows about words that it cannot see.
struct Tag {
  Checksum checksum;
  std::uint32_t shift = 0;
};

/// Follows a residue through a run of steps: ahead of the device to plan them, and behind it to check them.
class Chain {
 public:
  /// Without a factor, the steps are squarings.
  Chain(const WordLayout& layout, Tag start, std::optional<Tag> factor = {}, std::uint8_t subtrahend = 0);

  /// What the next step that is planned has to subtract.
  Subtrahend plan_step();

  // These throw CheckFailure.
  /// Checks the words that the device took from a register.
  void check_entry(const Report::Record& sums) const;
  void check_step(const Report::Record& sums);

  /// After the steps that have been checked.
  [[nodiscard]] Tag tag() const { return checked_; }
  [[nodiscard]] double roundoff() const { return roundoff_; }

 private:
  [[nodiscard]] std::uint32_t shift_after(std::uint32_t shift) const;

  WordLayout layout_;
  Tag checked_;
  std::optional<Tag> factor_;
  std::uint8_t subtrahend_;
  std::uint32_t planned_shift_;
  Checksum carry_weight_;
  double roundoff_ = 0;
};

}  // namespace lehmer::bignum
