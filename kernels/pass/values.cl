// The numbers that a pass computes with. A Value is LANES complex numbers from different sequences:
// real parts in .lo, imaginary parts in .hi. The GPU shape has one lane, so there it is a Complex.
#pragma OPENCL FP_CONTRACT ON

#if DOUBLE_PRECISION
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALAR_TYPE double
#define SCALAR_BITS ulong
#define SCALAR(literal) literal
#else
#define SCALAR_TYPE float
#define SCALAR_BITS uint
#define SCALAR(literal) literal##f
#endif

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); ++i)
#define ROLLED _Pragma("unroll 1")
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)

#if LANES == 1
#define PER_LANE(name) name
#else
#define PER_LANE(name) JOIN(name, LANES)
#endif

#define POINTS_PER_LINE (64 / (int)sizeof(Complex))  // Memory moves 64 bytes at a time.

typedef SCALAR_TYPE Scalar;
typedef JOIN(SCALAR_TYPE, 2) Complex;
typedef PER_LANE(SCALAR_TYPE) Real;
typedef PER_LANE(int) Int;
typedef PER_LANE(uint) Uint;
typedef PER_LANE(long) Long;
#define WIDEN PER_LANE(convert_long)
#define NARROW PER_LANE(convert_int)
typedef JOIN(SCALAR_TYPE, SCALARS_PER_VALUE) Value;

INLINE Value broadcast(Complex z) { return (Value)((Real)z.x, (Real)z.y); }
INLINE Value swap_parts(Value a) { return (Value)(a.hi, a.lo); }
INLINE Value times_i(Value a) { return (Value)(-a.hi, a.lo); }
INLINE Value square(Value a) { return (Value)(a.lo * a.lo - a.hi * a.hi, (a.lo + a.lo) * a.hi); }
INLINE Value times(Value a, Value b) { return (Value)(a.lo * b.lo - a.hi * b.hi, a.lo * b.hi + a.hi * b.lo); }

INLINE Value times_conjugate(Value a, Value b) {
  return (Value)(a.lo * b.lo + a.hi * b.hi, a.hi * b.lo - a.lo * b.hi);
}

// Flips the sign bit, which costs no floating-point instruction.
INLINE Value conjugate_if(Value a, bool wanted) {
  const SCALAR_BITS sign = (SCALAR_BITS)wanted << (8 * sizeof(Scalar) - 1);
  return (Value)(a.lo, JOIN(as_, PER_LANE(SCALAR_TYPE))(JOIN(as_, PER_LANE(SCALAR_BITS))(a.hi) ^ sign));
}
