// The load hook for lines of an array, in layers: the format reads an element, the window says which
// element a position stands for, and the packing makes a point of one position or two.

INLINE Complex read_interleaved(const Job *job, ulong element) {
  return stream_in((const global Complex *)(job->source + job->source_offset) + element);
}

INLINE Complex read_real(const Job *job, ulong element) {
  return (Complex)(job->source[job->source_offset + element], 0);
}

INLINE Complex read_planar(const Job *job, ulong element) {
  return (Complex)(read_real(job, element).x, job->source_imaginary[job->source_offset + element]);
}

INLINE Complex read_whole(const Job *job, ulong line, long position) {
  const Complex z = SOURCE_FORMAT(job, line + position * SOURCE_STRIDE);
  return SOURCE_SCALED ? z * job->source_factor : z;
}

INLINE Complex read_bounded(const Job *job, ulong line, long position) {
  return position < SOURCE_COUNT ? read_whole(job, line, position) : (Complex)0;
}

INLINE Complex read_hermitian(const Job *job, ulong line, long position) {
  const bool mirrored = 2 * position > SOURCE_COUNT;
  const Complex z = read_whole(job, line, mirrored ? SOURCE_COUNT - position : position);
  return mirrored ? conjugate(z) : z;
}

#ifdef LAG_PERIOD
// A convolution's kernel, with lag 0 at position 0 and the negative lags at the end.
INLINE Complex read_lagged(const Job *job, ulong line, long position) {
  const long lag = position < FORWARD_LAGS ? position : position - LAG_PERIOD;
  const long unwrapped = TAP_AT_LAG_ZERO + TAPS_PER_LAG * lag;
  const long tap = unwrapped < 0 ? unwrapped + WRAP_LENGTH : unwrapped;
  if (tap < 0) return (Complex)0;
  return read_bounded(job, line, tap) * (Scalar)(unwrapped < 0 ? WRAP_SIGN : 1);
}
#endif

INLINE Complex read_single(const Job *job, ulong line, long index) { return SOURCE_WINDOW(job, line, index); }

INLINE Complex read_pair(const Job *job, ulong line, long index) {
  return (Complex)(SOURCE_WINDOW(job, line, 2 * index).x, SOURCE_WINDOW(job, line, 2 * index + 1).x);
}

#ifdef PACKED_LENGTH
// One step leads from the spectrum of a packed line to twice that of the real line, and, between
// conjugates, back again. `a` is point k, and `b` is the conjugate of point PACKED_LENGTH - k.
INLINE Complex recombine(const Job *job, long k, Complex a, Complex b) {
  const Complex odd = product(a - b, packing_root(job, k));
  return a + b + (Complex)(odd.y, -odd.x);
}

INLINE Complex read_unpacked_spectrum(const Job *job, ulong line, long k) {
  const bool at_end = k == 0 || k == PACKED_LENGTH;
  return recombine(job, k, read_whole(job, line, at_end ? 0 : k),
                   conjugate(read_whole(job, line, at_end ? 0 : PACKED_LENGTH - k)));
}

INLINE Complex read_packed_spectrum(const Job *job, ulong line, long k) {
  Complex a = read_whole(job, line, k), b = conjugate(read_whole(job, line, PACKED_LENGTH - k));
  if (k == 0) a.y = b.y = 0;  // A real line's are 0, whatever the caller left there.
  return recombine(job, k, a, b);
}
#endif

INLINE Complex load_signal(const Job *job, Place at) {
  const ulong line = SOURCE_LINE(at.sequence);
  const long index = (long)(SOURCE_INDEX(at.sequence) + at.first * SOURCE_STEP) + at.step * (long)SOURCE_STEP;
#ifdef SOURCE_CHIRP_LENGTH
  if (index >= SOURCE_CHIRP_LENGTH) return (Complex)0;
  return product(SOURCE_PACKING(job, line, index), job->chirp[index]);
#else
  return SOURCE_PACKING(job, line, index);
#endif
}
