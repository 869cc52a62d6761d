#pragma once

#include <array>

#include "batch/flight.hpp"
#include "squaring/column_pass.hpp"
#include "squaring/lockstep.hpp"

namespace lehmer::bignum {

/// A batch's kernels and buffers. Two flights may be in the air. Its const members are safe on any thread.
class Launcher {
 public:
  /// With `may_reside`, the design must be one of fft::choose_resident_design().
  Launcher(fft::Runtime runtime, const fft::Design& design, const CarryStyle& style, bool may_reside);

  [[nodiscard]] const fft::Spectrum& spectrum() const { return spectrum_; }
  [[nodiscard]] std::string plan() const;
  /// Whether so many members square faster in one long launch, with a group each.
  [[nodiscard]] bool resides(std::size_t members) const;
  [[nodiscard]] std::size_t fewest_steps(bool is_resident) const;
  [[nodiscard]] std::size_t most_steps(bool is_resident) const;

  // An errand's first leg sends these to the device, and its last leg brings the words back.
  void stage_tables(std::size_t slot, const CarryTables& tables) const;
  [[nodiscard]] std::span<cl_int> staged_words(std::size_t slot) const;

  void launch(const Flight& flight);
  /// Waits for a flight's report. Throws CheckFailure if a group stalled.
  const Report& land(const Flight& flight, bool device_stays_busy);
  /// Waits until no transfer is under way, even if the device has failed.
  void abandon_flights() const { clFinish(runtime_.queue()()); }

  /// Compiled on first use.
  fft::PassKernel& resident_kernel();

 private:
  [[nodiscard]] std::size_t length() const { return 2 * design_.problem.points; }
  [[nodiscard]] Runway make_runway() const;
  ColumnPass& columns();
  Lockstep& lockstep();
  void launch_passes(const Flight& flight, const Runway& runway);

  fft::Runtime runtime_;
  fft::Design design_;
  CarryStyle style_;
  bool may_reside_;
  fft::Spectrum spectrum_;
  std::size_t slot_size_;
  MirroredBuffer<cl_int> slots_;  // The Slots of kernels/carry/records.cl.
  bool in_lockstep_;
  std::array<Runway, 2> runways_;
  std::optional<ColumnPass> columns_;
  std::optional<Lockstep> lockstep_;
  std::optional<Handover> resident_handover_;
  std::optional<fft::PassKernel> resident_;
};

}  // namespace lehmer::bignum
