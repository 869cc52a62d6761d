// Hooks for passes that work in place on a convolution's own buffer.

INLINE global Complex *spectrum_point(const Job *job, Place at) {
  return job->spectrum + SPECTRUM_START(at.sequence) + (long)at.first * SPECTRUM_STRIDE +
         (long)at.step * SPECTRUM_STRIDE;
}

INLINE Complex load_spectrum(const Job *job, Place at) { return stream_in(spectrum_point(job, at)); }
INLINE void store_spectrum(const Job *job, Place at, Complex z) { stream_out(spectrum_point(job, at), z); }

// The same for rows with a group to each tile, whose first CACHED_POINTS are to stay in the cache.
INLINE Complex load_lingering(const Job *job, Place at) { return load_without_evicting(spectrum_point(job, at)); }
INLINE void store_lingering(const Job *job, Place at, Complex z) {
  store_and_maybe_keep(spectrum_point(job, at), z, get_group_id(0) * SEQUENCES * LENGTH < CACHED_POINTS);
}

// Starts fetching a later group's rows.
INLINE void prefetch_rows(const Group *group) {
  const uint sequence = (group->tile + PREFETCH_DISTANCE) * SEQUENCES;
  if (PREFETCH_DISTANCE == 0 || sequence + SEQUENCES > group->job.sequence_count) return;
  const global Complex *rows = group->job.spectrum + SPECTRUM_START(sequence);
  FOR_GROUP(line, SEQUENCES * LENGTH / POINTS_PER_LINE) prefetch_line(rows + line * POINTS_PER_LINE);
}
