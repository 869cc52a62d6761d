#include <lehmer/bignum/gmp_machine.hpp>

#include <map>

#include <lehmer/bignum/mersenne.hpp>

namespace lehmer::bignum {
namespace {

// Exact arithmetic gains nothing from rotated data, so shifts are only counted.
class GmpMachine final : public Machine {
 public:
  explicit GmpMachine(std::uint32_t exponent) : exponent_(exponent) {}

  [[nodiscard]] std::uint32_t exponent() const override { return exponent_; }

  void set(Register target, const mpz_class& value, std::uint64_t shift) override {
    registers_[target] = {reduce(value, exponent_), shift % exponent_};
  }

  Snapshot snapshot(Register source) override {
    return [value = registers_.at(source).value] { return value; };
  }

  [[nodiscard]] std::uint32_t shift(Register source) const override {
    return static_cast<std::uint32_t>(registers_.at(source).shift);
  }

  void copy(Register target, Register source) override { registers_[target] = registers_.at(source); }

  void square(Register target, std::uint64_t times, std::uint8_t subtrahend) override {
    Residue& x = registers_.at(target);
    for (; times > 0; --times) {
      x = {reduce(x.value * x.value - subtrahend, exponent_), 2 * x.shift % exponent_};
    }
  }

  void prepare(Factor target, Register source) override { factors_[target] = registers_.at(source); }

  void multiply(Register target, Factor factor) override {
    Residue& x = registers_.at(target);
    const Residue& y = factors_.at(factor);
    x = {reduce(x.value * y.value, exponent_), (x.shift + y.shift) % exponent_};
  }

  [[nodiscard]] std::size_t length() const override { return 0; }
  [[nodiscard]] std::string plan() const override { return std::string("GMP ") + gmp_version; }
  [[nodiscard]] double roundoff() const override { return 0; }

 private:
  struct Residue {
    mpz_class value;
    std::uint64_t shift = 0;
  };

  std::uint32_t exponent_;
  std::map<Register, Residue> registers_;
  std::map<Factor, Residue> factors_;
};

}  // namespace

std::unique_ptr<Machine> make_gmp_machine(std::uint32_t exponent) {
  if (exponent < 2) throw std::invalid_argument("the exponent must be at least 2");
  return std::make_unique<GmpMachine>(exponent);
}

}  // namespace lehmer::bignum
