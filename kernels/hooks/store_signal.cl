// The store hook for lines of an array, in the layers of load_signal.cl.

INLINE void write_interleaved(const Job *job, ulong element, Complex z) {
  stream_out((global Complex *)(job->target + job->target_offset) + element, z);
}

INLINE void write_real(const Job *job, ulong element, Complex z) { job->target[job->target_offset + element] = z.x; }

INLINE void write_planar(const Job *job, ulong element, Complex z) {
  write_real(job, element, z);
  job->target_imaginary[job->target_offset + element] = z.y;
}

INLINE void write_whole(const Job *job, ulong line, long position, Complex z) {
  TARGET_FORMAT(job, line + position * TARGET_STRIDE, z);
}

INLINE void write_bounded(const Job *job, ulong line, long position, Complex z) {
  if (position < TARGET_COUNT) write_whole(job, line, position, z);
}

INLINE void write_single(const Job *job, ulong line, long index, Complex z) { TARGET_WINDOW(job, line, index, z); }

INLINE void write_pair(const Job *job, ulong line, long index, Complex z) {
  TARGET_WINDOW(job, line, 2 * index, z);
  TARGET_WINDOW(job, line, 2 * index + 1, z.yx);
}

INLINE void store_signal(const Job *job, Place at, Complex z) {
  const long index = (long)(TARGET_INDEX(at.sequence) + at.first * TARGET_STEP) + at.step * (long)TARGET_STEP;
#ifdef TARGET_CHIRP_LENGTH
  if (index >= TARGET_CHIRP_LENGTH) return;
  z = product(z, job->chirp[index]);
#endif
  TARGET_PACKING(job, TARGET_LINE(at.sequence), index, TARGET_SCALED ? z * job->target_factor : z);
}
