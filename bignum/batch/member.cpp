#include "batch/member.hpp"

#include <algorithm>

namespace lehmer::bignum {

Member::Member(const WordLayout& layout, std::shared_ptr<Dispatcher> dispatcher, std::size_t slot)
    : layout_(layout),
      dispatcher_(std::move(dispatcher)),
      slot_(slot),
      tables_(layout, dispatcher_->launcher().spectrum()) {
  dispatcher_->launcher().stage_tables(slot_, tables_);
}

void Member::set(Register target, const mpz_class& value, std::uint64_t shift) {
  registers_[target] = store_words(value, shift, layout_, tables_.centre());
}

Snapshot Member::snapshot(Register source) {
  return snapshot_of(registers_.at(source), layout_, tables_.centre());
}

void Member::square(Register target, std::uint64_t times, std::uint8_t subtrahend) {
  StoredWords& x = registers_.at(target);
  if (times != 0) run(x, {Operation::square, times, Chain(layout_, x.tag, {}, subtrahend)});
}

void Member::prepare(Factor target, Register source) {
  StoredWords& x = registers_.at(source);
  if (!factors_.contains(target)) {
    fft::translating_errors(
        [&] { factors_[target] = {dispatcher_->launcher().spectrum().allocate_factor()}; });
  }
  Prepared& factor = factors_[target];
  factor.tag = x.tag;
  run(x, {Operation::prepare, 0, Chain(layout_, x.tag), factor.spectrum});
}

void Member::multiply(Register target, Factor factor) {
  StoredWords& x = registers_.at(target);
  const Prepared& y = factors_.at(factor);
  run(x, {Operation::multiply, 1, Chain(layout_, x.tag, y.tag), y.spectrum});
}

void Member::run(StoredWords& x, Errand&& errand) {
  errand.slot = slot_;
  errand.tables = &tables_;
  const std::span<cl_int> staged = dispatcher_->launcher().staged_words(slot_);
  std::ranges::copy(x.words, staged.begin());
  fft::translating_errors([&] { dispatcher_->run(errand); });
  std::ranges::copy(staged, x.words.begin());
  x.tag = errand.chain.tag();
  roundoff_ = std::max(roundoff_, errand.chain.roundoff());
}

}  // namespace lehmer::bignum
