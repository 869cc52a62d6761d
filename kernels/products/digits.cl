// Middle hooks for the column pass of a product: one cuts an integer's 64-bit limbs into digits of `digit_bits`
// bits, balanced around zero, and the other rounds the terms of their convolution. A point holds two of either.
// Needs: POINTS; the scales DIGIT_EXPONENT, TERM_FACTOR and TERM_EXPONENT; from the Pass: LANES, LENGTH, SEQUENCES,
// MIDDLE_RADIX, MIDDLE_WIDTH.
// Gives: start_at_digits(), cut_digits(), stop_at_terms(), round_terms().
//
// The digits start at position 0 and not at the centre, so that a value's lanes never wrap around. That rotates both
// operands, and so the terms start as far before position 0 as the centre lies after it.

typedef PER_LANE(ulong) Ulong;
typedef union { Ulong all; ulong lane[LANES]; } Ulongs;

// That of value i of a task, in its first lane. The lanes are SEQUENCES apart.
INLINE uint position_of(const Group *group, Task task, int i) {
  const uint row = task.offset + i % MIDDLE_RADIX * (LENGTH / MIDDLE_RADIX);
  return row * (POINTS / LENGTH) + sequence_of(group, 0, task.sequence + i / MIDDLE_RADIX);
}

// A CPU's next tile goes on in the same rows, which are too many for the hardware to follow.
INLINE void fetch_ahead(const global void *address) {
#if LANES > 1
  prefetch_far(address);
#endif
}

// For each lane, 64 bits of the limbs. They start at bit `first`, and `pitch` further in each next lane.
INLINE Ulong windows_at(const global ulong *limbs, uint first, uint pitch) {
  Points pairs;
  Ulongs starts;
  UNROLLED(lane, LANES) {
    pairs.lane[lane] = AS_COMPLEX(vload2(0, limbs + (first + lane * pitch) / 64));
    starts.lane[lane] = lane * pitch;
  }
  const Value both = gather(pairs);
  const Ulong shift = (starts.all + first) % 64;
  return PER_LANE(as_ulong)(both.lo) >> shift | PER_LANE(as_ulong)(both.hi) << 1 << (63 - shift);
}

// A digit whose top bit is set counts as negative and adds 1 to the next, so no carry travels further. The window
// starts with that bit of the digit before.
INLINE Real digit_in(Ulong window, uint bits) {
  const Int low = NARROW(window);
  const Ints digits = {(low << (31 - bits) >> (32 - bits)) + (low & 1)};
  Reals reals;
  UNROLLED(lane, LANES) reals.lane[lane] = from_integer(digits.lane[lane], DIGIT_EXPONENT);
  return reals.all;
}

// The limbs have a zero one before them, and after them one for each sequence of a tile.
INLINE Value digits_at(const Context *context, uint position) {
  const uint bits = context->digit_bits;
  const ulong first = 2 * bits * (ulong)position + 63;
  if (first / 64 > context->limb_count) return 0;
  const global ulong *limbs = context->limbs + first / 64;
  fetch_ahead(limbs + LANES * SEQUENCES);
  const Ulong windows = windows_at(limbs, first % 64, 2 * bits * SEQUENCES);
  return (Value)(digit_in(windows, bits), digit_in(windows >> bits, bits));
}

INLINE void start_at_digits(Group *group) { group->loads = false; }

INLINE void cut_digits(const Group *group, Task task, Value *v, const Value *twiddles) {
  UNROLLED(i, MIDDLE_WIDTH * MIDDLE_RADIX) v[i] = digits_at(&group->context, position_of(group, task, i));
}

INLINE void stop_at_terms(Group *group) { group->stores = false; }

INLINE void round_terms(const Group *group, Task task, const Value *v, const Value *twiddles) {
  UNROLLED(i, MIDDLE_WIDTH * MIDDLE_RADIX) {
    const Points points = scatter(nearest_longs(v[i], TERM_FACTOR, TERM_EXPONENT));
    global long2 *terms = group->context.terms + position_of(group, task, i);
    fetch_ahead(terms + LANES * SEQUENCES + i / MIDDLE_RADIX * (LANES - 1));  // The next tile's, a value at a time.
    UNROLLED(lane, LANES) terms[lane * SEQUENCES] = as_long2(points.lane[lane]);
  }
}
