// A pass is one kernel and one trip through memory. It is described in three steps, all plain data:
// a PassSpec says what it must do, a PassConfig is the planner's choice of how, and a Pass has every detail.
#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/axes.hpp"
#include "engine/target.hpp"

namespace lehmer::fft {

/// Other radices are at most 16.
constexpr std::size_t largest_prime_radix = 47;

/// An iteration's values may go through local memory in so many: see kernels/stage/pieces.cl.
constexpr std::size_t most_pieces = 4;

enum class Route { forward, backward, forward_and_back, backward_and_forth };

enum class Purpose {
  transform,    ///< Forward, into natural order.
  convolution,  ///< The row pass turns around; the others run forward before it and backward after it.
  iteration,    ///< Convolutions in a row, on one buffer: the column pass turns around too.
};

/// What the middle hook of an iteration's column pass needs of the plan.
struct ColumnHookNeeds {
  std::size_t fewest_sequences = 1;  ///< In a tile. A middle task holds its points in all of them.
  std::size_t spare_groups = 0;      ///< Besides one for each tile.

  auto operator<=>(const ColumnHookNeeds&) const = default;
};

struct PassSpec {
  Purpose purpose = Purpose::transform;
  Route route = Route::forward;
  std::size_t length = 1;
  std::size_t height = 1;  ///< See Problem. The stages go along the plane's columns, and then along its rows.
  std::size_t sequences = 1;
  /// How many consecutive sequences are side by side in memory, in time order and in frequency order.
  std::size_t time_neighbours = 1;
  std::size_t frequency_neighbours = 1;
  /// How many consecutive sequences share a twist; 0 if they are not twisted.
  std::size_t sequences_per_twist = 0;
  /// A launch covers a multiple of this many sequences.
  std::size_t member_sequences = 1;
  /// Real data: a column pass keeps opposite frequencies together, and a row pass takes rows in pairs.
  bool paired = false;
  /// The passes exchange whole values: see kernels/hooks/column_blocks.cl.
  bool in_simd_blocks = false;
  ColumnHookNeeds hook;

  [[nodiscard]] bool iterates() const { return purpose == Purpose::iteration; }
  /// Halves the twiddle loads, but then position n stands for point n - Pass::centre(). Only an iteration,
  /// which keeps no order of a caller's, can afford that.
  [[nodiscard]] bool centred() const { return iterates(); }
  /// Whether the pass mostly multiplies by a prepared factor. An iteration mostly squares.
  [[nodiscard]] bool multiplies() const { return route == Route::forward_and_back && !iterates(); }
};

struct PassConfig {
  std::vector<std::size_t> radices;
  std::size_t sequences = 1;  ///< In a tile, for each lane.
  std::size_t group_size = 1;

  [[nodiscard]] std::size_t length() const;
  bool operator==(const PassConfig&) const = default;
};

struct Stage {
  std::size_t radix = 1;
  std::size_t blocks = 1;  ///< The product of the earlier radices,
  std::size_t span = 1;    ///< and of the later ones.
  std::size_t step = 1;    ///< Between a butterfly's frequencies. Except in a plane, that is `blocks`.
  std::size_t width = 1;   ///< Sequences in a task.
  std::size_t tasks = 1;
  std::size_t centre = 0;  ///< The point of a butterfly that needs no twiddle.
  std::size_t powers = 0;  ///< Distinct twiddles in a butterfly.
  double gain = 1;         ///< What its twiddles scale by: see NumberFormat::stage_gain().
  std::size_t held = 1;    ///< Tasks that an item has in registers at once.
  /// Blocks whose twiddles a group prepares in local memory: all, one (the bare twist) or none.
  std::size_t prepared_blocks = 0;
  bool mirrored = false;

  // Set by arrange_tile().
  /// The stage runs in this many parts, and each goes on to the middle and back before the next starts.
  std::size_t parts = 1;
  std::size_t pitch = 0;  ///< Slots between a butterfly's values.
  Axes sequence_of_task, butterfly_of_task;
  Axes slot_of_butterfly, block_of_butterfly, offset_of_butterfly, frequency_of_butterfly;
  /// Tasks take pairs of neighbouring slots. Half start with the second, or half of the banks would idle.
  bool crosses = false;
  bool shares_warps_with_next = false;  ///< Then a warp barrier is enough between the two.
};

struct Pass {
  PassSpec spec;
  PassConfig config;
  std::size_t lanes = 1;
  std::size_t point_bytes = 16;
  std::vector<Stage> stages;
  std::size_t sequences_sharing_twist = 1;  ///< Within a tile.
  std::size_t twiddle_slots = 0;
  std::size_t value_slots = 0;
  std::size_t pieces = 1;  ///< A slot holds one piece of its value at a time.
  Axes slot_of_sequence;   ///< Set by arrange_tile(), which also pads value_slots.

  [[nodiscard]] bool twisted() const { return spec.sequences_per_twist != 0; }
  [[nodiscard]] bool starts_forward() const {
    return spec.route == Route::forward || spec.route == Route::forward_and_back;
  }
  /// If so, the tile's values stay in global memory.
  [[nodiscard]] bool works_in_place() const {
    return spec.in_simd_blocks && spec.route == Route::forward_and_back;
  }
  [[nodiscard]] std::size_t tile_bytes() const { return spec.length * tile_sequences() * point_bytes; }
  [[nodiscard]] std::size_t tile_sequences() const { return config.sequences * lanes; }
  [[nodiscard]] std::size_t tiles() const { return divide_up(spec.sequences, tile_sequences()); }
  [[nodiscard]] std::size_t member_tiles() const {
    return divide_up(spec.member_sequences, tile_sequences());
  }
  [[nodiscard]] std::size_t prepared_twiddles(const Stage& stage) const;
  [[nodiscard]] std::size_t local_bytes_for(std::size_t slots) const;
  [[nodiscard]] std::size_t values_in_local_memory(std::size_t slots) const {
    return divide_up(slots, pieces);
  }
  [[nodiscard]] std::size_t local_bytes() const {
    return local_bytes_for(values_in_local_memory(value_slots) + twiddle_slots);
  }
  [[nodiscard]] std::size_t centre() const;
  /// The most values that an item holds at once.
  [[nodiscard]] std::size_t values_per_item() const;
  /// The stage that runs the middle hook, if the route turns around.
  [[nodiscard]] const Stage* middle() const;
};

/// How many points a tile can have at most.
std::size_t most_tile_points(Purpose purpose, const Target& target);

/// The stages and sizes of a pass, which is enough to price it. Empty if the target cannot run it.
std::optional<Pass> outline(const PassSpec& spec, const PassConfig& config, const Target& target);

/// Such as "2 x 1920 (15 16 8) by 256".
std::string to_string(const Pass& pass);

}  // namespace lehmer::fft
