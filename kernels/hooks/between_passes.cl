// Hooks for the scratch between two passes that share a kernel.

INLINE void store_columns(const Job *job, Place at, Complex z) {
  stream_out(job->spectrum + COLUMN_START(at.sequence) + (at.first + (long)at.step) * COLUMN_STRIDE, z);
}

INLINE Complex load_rows(const Job *job, Place at) {
  return stream_in(job->spectrum + ROW_START(at.sequence) + (at.first + (long)at.step) * ROW_STRIDE);
}
