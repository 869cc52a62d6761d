// Hooks for the column pass of a CPU's squaring, whose buffer holds the row pass's values as they are.
//
// A band is one row tile, with the two sides of each column next to each other. Its lanes are the rows that
// one butterfly of this pass's last stage yields. That stage transposes them, so its steps count columns.

#define VALUES_PER_BAND (2 * SEQUENCES * LANES)  // Of one column tile.

INLINE global Value *tile_in_band(const Group *group, uint band) {
  return (global Value *)group->job.spectrum + (size_t)band * BAND_PITCH + (size_t)group->tile * VALUES_PER_BAND;
}

INLINE global Value *band_value(const Group *group, Place at, bool side) {
  return tile_in_band(group, at.first) + (2 * at.sequence + side) + at.step / LAST_BLOCKS * 2 * SEQUENCES;
}

INLINE Value load_columns(const Group *group, Place at) {
  prefetch_near(band_value(group, at, at.mirrored) + BAND_PITCH);
  return *band_value(group, at, at.mirrored);
}

// The conjugates of `rows`, from lane `first` down.
INLINE Value mirror_image(Value rows, int first) {
  const Reals real = {rows.lo}, imaginary = {rows.hi};
  Reals x, y;
  UNROLLED(lane, LANES) {
    x.lane[lane] = real.lane[(first + LANES - lane) % LANES];
    y.lane[lane] = -imaginary.lane[(first + LANES - lane) % LANES];
  }
  return (Value)(x.all, y.all);
}

// The first band holds its own opposite rows, and so may the last.
INLINE void store_columns(const Group *group, Place at, Value rows) {
  prefetch_near(band_value(group, at, at.mirrored) + BAND_PITCH);
  *band_value(group, at, at.mirrored) = rows;
  if (at.first == 0) *band_value(group, at, !at.mirrored) = mirror_image(rows, 0);
  if (2 * at.first == LAST_BLOCKS) *band_value(group, at, !at.mirrored) = mirror_image(rows, LANES - 1);
}

// Fetches a later tile bit by bit, while there is the most arithmetic to do.
INLINE void look_ahead_of_columns(const Group *group, uint task) {
  if (PREFETCH_DISTANCE == 0) return;
  UNROLLED(i, MIDDLE_RADIX * SEQUENCES) {
    const uint value = task * MIDDLE_RADIX * SEQUENCES + i;
    prefetch_far(tile_in_band(group, value / VALUES_PER_BAND) + PREFETCH_DISTANCE * VALUES_PER_BAND +
                 value % VALUES_PER_BAND);
  }
}
