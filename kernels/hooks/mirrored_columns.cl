// Hooks for the column pass of a real convolution, whose rows are used in pairs.
//
// For k up to LENGTH / 2, pair k interleaves row k, on side 0, with the conjugate of row -k, on side 1.
// Neighbouring tasks take opposite frequencies, so together they move both sides in one request.

INLINE bool in_upper_half(Place at) { return 2 * at.step >= LENGTH; }

INLINE global Complex *paired_point(const Job *job, Place at, bool other_side) {
  global Complex *column = job->spectrum + SPECTRUM_START(at.sequence);
  if (!in_upper_half(at)) {
    return column + (at.first * SPECTRUM_STRIDE + (at.mirrored != other_side)) + (long)at.step * SPECTRUM_STRIDE;
  }
  return column + ((at.mirrored == other_side) - at.first * SPECTRUM_STRIDE) +
         (long)(LENGTH - at.step) * SPECTRUM_STRIDE;
}

// Rows 0 and LENGTH / 2. The tests on the step rule out most values at compile time.
INLINE bool is_own_mirror(Place at) {
  if (at.step == 0 || 2 * at.step == LENGTH) return at.first == 0;
  return 2 * at.step + LAST_BLOCKS == LENGTH && 2 * at.first == LAST_BLOCKS;
}

INLINE Complex load_paired(const Job *job, Place at) {
  const Complex z = stream_in(paired_point(job, at, false));
  return in_upper_half(at) ? (Complex)(z.x, -z.y) : z;
}

INLINE void store_paired(const Job *job, Place at, Complex z) {
  if (in_upper_half(at)) z.y = -z.y;
  stream_out(paired_point(job, at, false), z);
  if (is_own_mirror(at)) stream_out(paired_point(job, at, true), (Complex)(z.x, -z.y));
}
