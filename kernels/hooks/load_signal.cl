// Load hooks for a caller's buffer. Each part of a point is multiplied by its part of `source_factor`.

INLINE ulong source_index(Place at) {
  return SOURCE_START(at.sequence) + (ulong)at.first * SOURCE_STRIDE + (ulong)at.step * SOURCE_STRIDE;
}

INLINE Complex load_complex(const Job *job, Place at) {
  return stream_in((const global Complex *)job->source + source_index(at)) * job->source_factor;
}

INLINE Complex load_real(const Job *job, Place at) {
  return (Complex)(job->source[source_index(at)] * job->source_factor.x, 0);
}
