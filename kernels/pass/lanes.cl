// Moves numbers between the lanes of values.
// Needs: LANES.
// Gives: Reals, Ints, Uints, Points, gather(), scatter(), transpose(), and the compiler hints PIN, FORGET and ALIGN_STACK.

typedef union { Real all; Scalar lane[LANES]; } Reals;
typedef union { Int all; int lane[LANES]; } Ints;
typedef union { Uint all; uint lane[LANES]; } Uints;

// One complex number per lane, as they lie in memory.
typedef union {
  Complex lane[LANES];
  Value interleaved;
} Points;

// Left alone, clang merges shuffles into worse ones, and keeps more alive than x86 has registers for.
// A pinned vector is computed where it stands. What a forgotten pointer leads to is read again.
#if LANES > 1 && defined(__clang__) && defined(__x86_64__) && \
    (defined(__AVX512F__) || (defined(__AVX__) && LANES == 4))
#define PIN(vector) __asm volatile("" : "+v"(vector))
#define FORGET(pointer) __asm volatile("" : "+r"(pointer))
#define ALIGN_STACK volatile Real aligned __attribute__((unused)) = 0  // Or PoCL spills vectors across cache lines.
#else
#define PIN(vector)
#define FORGET(pointer)
#define ALIGN_STACK
#endif

INLINE Value gather(Points points) { return (Value)(points.interleaved.even, points.interleaved.odd); }

INLINE Points scatter(Value value) {
  Points points;
  points.interleaved.even = value.lo;
  points.interleaved.odd = value.hi;
  return points;
}

// The lanes of `a` whose number has this bit trade places with those of `b` whose number lacks it.
INLINE void trade_lanes(Real *a, Real *b, int bit) {
#if LANES > 1
  const Real x = *a, y = *b;
#endif
#if LANES == 8
  if (bit == 1) *a = (Real)(x.s0, y.s0, x.s2, y.s2, x.s4, y.s4, x.s6, y.s6);
  if (bit == 1) *b = (Real)(x.s1, y.s1, x.s3, y.s3, x.s5, y.s5, x.s7, y.s7);
  if (bit == 2) *a = (Real)(x.s01, y.s01, x.s45, y.s45), *b = (Real)(x.s23, y.s23, x.s67, y.s67);
  if (bit == 4) *a = (Real)(x.lo, y.lo), *b = (Real)(x.hi, y.hi);
#elif LANES == 4
  if (bit == 1) *a = (Real)(x.s0, y.s0, x.s2, y.s2), *b = (Real)(x.s1, y.s1, x.s3, y.s3);
  if (bit == 2) *a = (Real)(x.lo, y.lo), *b = (Real)(x.hi, y.hi);
#endif
  PIN(*a);
  PIN(*b);
}

// Lane i of value j becomes lane j of value i.
INLINE void transpose(Value *v) {
  Real parts[2][LANES];
  UNROLLED(i, LANES) parts[0][i] = v[i].lo, parts[1][i] = v[i].hi;
  UNROLLED(part, 2) _Pragma("unroll") for (int bit = 1; bit < LANES; bit *= 2) UNROLLED(i, LANES) {
    if (!(i & bit)) trade_lanes(parts[part] + i, parts[part] + i + bit, bit);
  }
  UNROLLED(i, LANES) v[i] = (Value)(parts[0][i], parts[1][i]);
}
