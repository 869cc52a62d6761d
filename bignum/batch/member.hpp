#pragma once

#include <map>

#include "batch/dispatcher.hpp"
#include "squaring/stored_words.hpp"

namespace lehmer::bignum {

/// A machine in a batch. Its registers stay on the host, and one at a time visits its slot on the device.
class Member final : public Machine {
 public:
  Member(const WordLayout& layout, std::shared_ptr<Dispatcher> dispatcher, std::size_t slot);
  ~Member() override { dispatcher_->free_slot(slot_); }

  [[nodiscard]] std::uint32_t exponent() const override { return layout_.exponent(); }
  void set(Register target, const mpz_class& value, std::uint64_t shift) override;
  [[nodiscard]] Snapshot snapshot(Register source) override;
  [[nodiscard]] std::uint32_t shift(Register source) const override {
    return registers_.at(source).tag.shift;
  }
  void copy(Register target, Register source) override { registers_[target] = registers_.at(source); }
  void square(Register target, std::uint64_t times, std::uint8_t subtrahend) override;
  void prepare(Factor target, Register source) override;
  void multiply(Register target, Factor factor) override;
  [[nodiscard]] std::size_t length() const override { return layout_.length(); }
  [[nodiscard]] std::string plan() const override { return dispatcher_->launcher().plan(); }
  [[nodiscard]] double roundoff() const override { return roundoff_; }

 private:
  struct Prepared {
    cl::Buffer spectrum;
    Tag tag;
  };

  void run(StoredWords& x, Errand&& errand);

  WordLayout layout_;
  std::shared_ptr<Dispatcher> dispatcher_;
  std::size_t slot_;
  CarryTables tables_;
  std::map<Register, StoredWords> registers_;
  std::map<Factor, Prepared> factors_;
  double roundoff_ = 0;
};

}  // namespace lehmer::bignum
