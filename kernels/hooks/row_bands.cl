// Hooks for the row pass on the buffer of column_bands.cl. The stages work on the band where it lies.

INLINE global Value *own_band(const Group *group) {
  return (global Value *)group->job.spectrum + (size_t)group->tile * BAND_PITCH;
}

INLINE global Value *row_value(const Group *group, Place at) {
  return own_band(group) + (2 * at.first + at.sequence) + 2 * at.step;
}

INLINE Value load_rows(const Group *group, Place at) {
  const int tasks_ahead = 8;
  prefetch_near(row_value(group, at) + tasks_ahead);
  return *row_value(group, at);
}

INLINE void store_rows(const Group *group, Place at, Value value) { *row_value(group, at) = value; }

// Fetches a later tile bit by bit, while there is the most arithmetic to do.
INLINE void look_ahead_of_rows(const Group *group, uint task) {
  if (PREFETCH_DISTANCE == 0) return;
  const global Value *band = own_band(group) + PREFETCH_DISTANCE * BAND_PITCH;
  UNROLLED(i, 2 * MIDDLE_RADIX) prefetch_far(band + task * 2 * MIDDLE_RADIX + i);
}
