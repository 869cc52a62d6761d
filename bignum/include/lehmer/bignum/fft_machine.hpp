#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include <lehmer/bignum/correlator.hpp>
#include <lehmer/bignum/machine.hpp>
#include <lehmer/fft/device.hpp>
#include <lehmer/fft/options.hpp>

namespace lehmer::bignum {

inline constexpr std::uint32_t min_fft_exponent = 500;
inline constexpr std::uint32_t max_exponent = 1'500'000'000;

/// Beyond this, the words of a product would overflow before they are carried.
inline constexpr std::uint8_t largest_carried_multiplier = 27;

/// An operation fails with CheckFailure::Kind::roundoff if any word is further than this from an integer.
inline constexpr double roundoff_limit = 0.4;

/// The numbers in a transform. Results do not depend on them.
enum class Arithmetic {
  automatic,    ///< Whatever choose_arithmetic() says.
  float64,      ///< Double precision.
  fixed_point,  ///< 64-bit integers. It needs no double precision, and takes fewer words.
};

/// "auto", "double" or "fixed".
std::string_view name_of(Arithmetic arithmetic);

/// The faster one that the device has. A GPU is measured once for each driver, in about a second.
Arithmetic choose_arithmetic(const fft::Device& device, const fft::Options& options = {});

struct FftOptions {
  /// If not 0, use the shortest transform of at least this many words, even one that is a little unsafe.
  std::size_t length = 0;
  /// If not 0, a length that showed too much round-off: choose a safe one well above it.
  std::size_t longer_than = 0;
  fft::Options engine;
  /// Takes a launch for each pass, and no plan that tune() has stored. Either length too rules out the
  /// latter.
  bool plain = false;
  Arithmetic arithmetic = Arithmetic::automatic;
  /// A Scale by up to largest_carried_multiplier, straight after a Square, is then done in its carries and
  /// takes no step of its own.
  bool multiplies_in_carries = false;
  /// Makes the transform long enough for its sums, and implies `plain`.
  Correlator correlator;

  [[nodiscard]] bool leaves_length_open() const { return length == 0 && longer_than == 0; }
};

/// Throws std::invalid_argument if the exponent is out of range, or if `length` is not 0 and is hopelessly
/// short or far too long for it. Quick, and needs no device. An automatic arithmetic must suit both formats.
void validate_fft_request(std::uint32_t exponent, std::size_t length,
                          Arithmetic arithmetic = Arithmetic::automatic);

/// About how much of the device's memory a machine takes with this correlator and so many registers. Needs no
/// device, so the arithmetic must not be automatic.
std::uint64_t correlator_bytes(std::uint32_t exponent, const Correlator& correlator, std::size_t registers,
                               Arithmetic arithmetic);

/// The machine on the OpenCL FFT. It owns its context, so a new machine recovers from a driver reset.
/// It and its operations throw fft::Error if an OpenCL call fails; the machine is then of no further use.
std::unique_ptr<Machine> make_fft_machine(std::uint32_t exponent, const fft::Device& device,
                                          const FftOptions& options = {});

}  // namespace lehmer::bignum
