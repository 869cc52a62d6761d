// Lets two passes take turns on one buffer with no barrier between them: each point says which stored it.
//
// The doubles stay below 2, so the top bit of their exponent is free. A pass stores real parts with that bit
// set to its OWN_MARK, and a point that it finds so is stale. The hooks must see to it that no tile runs two
// passes ahead, and must declare keep_waiting(). The device must move a point in one piece.

#ifdef OWN_MARK
#define MARK_BIT (1 << 30)  // In the high half.

INLINE bool any_stale(const Value *v, int count) {
  int marks = high_half(v[0].x);
  UNROLLED(i, count - 1) marks = OWN_MARK ? marks | high_half(v[i + 1].x) : marks & high_half(v[i + 1].x);
  return ((marks & MARK_BIT) != 0) == OWN_MARK;
}

INLINE Value with_high_half(Value v, int high) { return (Value)(as_double((int2)(as_int2(v.x).x, high)), v.y); }
INLINE Value without_mark(Value v) { return OWN_MARK ? v : with_high_half(v, as_int2(v.x).y & ~MARK_BIT); }
INLINE Value with_own_mark(Value v) { return OWN_MARK ? with_high_half(v, as_int2(v.x).y | MARK_BIT) : v; }
#else
INLINE Value with_own_mark(Value v) { return v; }
#endif
