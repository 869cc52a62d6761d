// Store hooks for a caller's buffer. Each part of a point is multiplied by its part of `target_factor`.

INLINE ulong target_index(Place at) {
  return TARGET_START(at.sequence) + (ulong)at.first * TARGET_STRIDE + (ulong)at.step * TARGET_STRIDE;
}

INLINE void store_complex(const Job *job, Place at, Complex z) {
  stream_out((global Complex *)job->target + target_index(at), z * job->target_factor);
}

INLINE void store_real(const Job *job, Place at, Complex z) {
  job->target[target_index(at)] = z.x * job->target_factor.x;
}
