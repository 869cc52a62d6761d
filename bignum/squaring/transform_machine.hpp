#pragma once

#include <array>
#include <map>

#include <lehmer/bignum/fft_machine.hpp>

#include "squaring/chain.hpp"
#include "squaring/column_pass.hpp"
#include "squaring/lockstep.hpp"
#include "squaring/pace.hpp"

namespace lehmer::bignum {

/// A runtime with a context and a queue of its own.
fft::Runtime open_device(const fft::Device& device, const fft::Options& options);

/// The machine on a given design. A register is its words on the device, and their checksum on the host.
class TransformMachine final : public Machine {
 public:
  TransformMachine(std::uint32_t exponent, fft::Runtime runtime, const fft::Design& design);

  [[nodiscard]] std::uint32_t exponent() const override { return layout_.exponent(); }
  void set(Register target, const mpz_class& value, std::uint64_t shift) override;
  [[nodiscard]] Snapshot snapshot(Register source) override;
  [[nodiscard]] std::uint32_t shift(Register source) const override {
    return registers_.at(source).tag.shift;
  }
  void copy(Register target, Register source) override;
  void square(Register target, std::uint64_t times, std::uint8_t subtrahend) override;
  void prepare(Factor target, Register source) override;
  void multiply(Register target, Factor factor) override;
  [[nodiscard]] std::size_t length() const override { return layout_.length(); }
  [[nodiscard]] std::string plan() const override;
  [[nodiscard]] double roundoff() const override { return roundoff_; }

 private:
  struct Stored {
    cl::Buffer buffer;
    Tag tag;
  };

  // Steps that are on the device.
  struct Flight {
    Runway* runway = nullptr;
    std::size_t steps = 0;
    bool enters = false, leaves = false;  // The register, that is.
  };

  [[nodiscard]] std::size_t register_bytes() const { return length() * sizeof(cl_int); }
  [[nodiscard]] Stored& writable(Register target);
  void run(Stored& x, const Stored* factor, std::uint64_t times, std::uint8_t subtrahend);
  void launch(const Flight& flight, Chain& chain, const Stored* factor);
  void verify(const Flight& flight, Chain& chain, bool device_stays_busy);

  WordLayout layout_;
  fft::Runtime runtime_;
  fft::Spectrum spectrum_;
  CarryTables tables_;
  cl::Buffer origins_, word_table_;
  ColumnPass columns_;
  std::optional<Lockstep> lockstep_;
  Pace pace_;
  std::map<Register, Stored> registers_;
  std::map<Factor, Stored> factors_;
  std::array<Runway, 2> runways_;
  double roundoff_ = 0;
};

}  // namespace lehmer::bignum
