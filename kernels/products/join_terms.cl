// From the terms of a product, `bits` bits apart, to its 64-bit limbs.
// Needs: nothing.
// Gives: the kernel join_terms().

// Leaves the rest of the sum in `carry`.
static inline ulong next_digit(long *carry, long term, uint bits) {
  const long sum = *carry + term;
  *carry = sum >> bits;
  return sum & ((1L << bits) - 1);
}

// Carries through a run of 64 terms, which make `bits` limbs. The host adds the carry out of each run. A point has
// two terms, and the points lie rotated, with the first at `start`.
kernel void join_terms(const global long2 *points, uint start, uint bits, global ulong *limbs, global long *carries) {
  const uint run = get_global_id(0), count = 32 * get_global_size(0);
  global ulong *next = limbs + (size_t)run * bits;
  long carry = 0;
  ulong limb = 0;
  uint filled = 0;
  for (uint i = 0; i < 32; ++i) {
    const uint position = start + run * 32 + i;
    const long2 terms = points[position < count ? position : position - count];
    const ulong low = next_digit(&carry, terms.x, bits), digits = low | next_digit(&carry, terms.y, bits) << bits;
    limb |= digits << filled;
    filled += 2 * bits;
    if (filled < 64) continue;
    *next++ = limb;
    filled -= 64;
    limb = digits >> (2 * bits - filled);
  }
  carries[run] = carry;
}
