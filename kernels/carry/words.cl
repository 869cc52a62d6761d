// Arithmetic on the words of one task: weights, rounding, balanced digits and the checksum's terms.

typedef PER_LANE(int) Int;
typedef PER_LANE(uint) Uint;
typedef PER_LANE(long) Long;
typedef PER_LANE(ulong) Ulong;
#define WIDEN PER_LANE(convert_long)
#define NARROW PER_LANE(convert_int)

typedef union { Real all; double lane[LANES]; } Reals;
typedef union { Int all; int lane[LANES]; } Ints;
typedef union { Uint all; uint lane[LANES]; } Uints;
typedef union { Long all; long lane[LANES]; } Longs;

#define ROUNDER 6755399441055744.0  // 1.5 * 2^52: adding it leaves an integer in the low bits.
#define CHECK_MODULUS 0x7fffffffL

typedef struct {
  const WordTable *table;
  Real weight, unweight;  // Of the first word.
  Uint phase, turn;
  Int digit[WORDS];
  Long carries_low, carries_high;  // The checksum of the carries, split so that it cannot overflow.
} Words;

INLINE void locate_words(Words *words, const Group *group, Task task) {
  const Origin of_task = group->job.origins[task.number];
  Reals weight, unweight;
  Uints phase, turn;
  UNROLLED(lane, LANES) {
    const Origin of_tile = group->job.origins[MIDDLE_TASKS + group->tile * LANES + lane];
    phase.lane[lane] = of_task.phase + of_tile.phase;
    const bool wrapped = phase.lane[lane] < of_task.phase;
    weight.lane[lane] = of_task.weight * of_tile.weight * (wrapped ? 0.25 : 0.5);
    unweight.lane[lane] = of_task.unweight * of_tile.unweight * (wrapped ? 2.0 : 1.0);
    turn.lane[lane] = (of_task.turn + of_tile.turn + (wrapped ? 29 : 30)) % 31;
  }
  // Both weights are halved here, so that a word doubles them unless its own phase wraps.
  words->table = &group->job.word_table;
  words->weight = weight.all;
  words->unweight = unweight.all;
  words->phase = phase.all;
  words->turn = turn.all;
  words->carries_low = words->carries_high = 0;
}

INLINE Uint phase_of(const Words *words, int i) { return words->phase + words->table->phase[i]; }
INLINE Int wraps(const Words *words, int i) { return phase_of(words, i) < words->phase; }

INLINE Int bits_of(const Words *words, int i) {
  const int small = words->table->small_bits;
  return phase_of(words, i) < words->table->big_phases ? (Int)(small + 1) : (Int)small;
}

INLINE Int doubled_unless_wrapped(const Words *words, int i, Int x) { return wraps(words, i) ? x : x + x; }

// The integer nearest to word i of the transform's output. Tracks the high half of the worst error.
INLINE Long unweight_and_round(const Words *words, int i, Real weighted, Uint *worst) {
  const Long exponent_step = WIDEN(wraps(words, i) ? (Int)(1 << 20) : (Int)0) << 32;
  const Real unweight =
      PER_LANE(as_double)(PER_LANE(as_long)(words->unweight * words->table->unweight[i]) + exponent_step);
  const Real rounded = weighted * unweight + ROUNDER;
  const Real error = weighted * unweight + (ROUNDER - rounded);
  *worst = max(*worst, PER_LANE(convert_uint)(PER_LANE(as_ulong)(error) >> 32) & 0x7fffffff);
  return PER_LANE(as_long)(rounded) - as_long(ROUNDER);
}

INLINE Real weighted_digit(const Words *words, int i) {
  const Int digit = doubled_unless_wrapped(words, i, words->digit[i]);
  return PER_LANE(convert_double)(digit) * (words->weight * words->table->weight[i]);
}

// Keeps the balanced low bits of `value` as digit i, and returns the carry.
INLINE Long keep_digit(Words *words, int i, Long value) {
  const Int bits = bits_of(words, i), spare = 32 - bits;
  words->digit[i] = PER_LANE(as_int)(PER_LANE(convert_uint)(value) << PER_LANE(as_uint)(spare)) >> spare;
  return (value - WIDEN(words->digit[i])) >> WIDEN(bits);
}

INLINE Long check_weight(const Words *words, int i) {
  return WIDEN(doubled_unless_wrapped(words, i, (Int)words->table->check[i]));
}

INLINE void count_carry(Words *words, int i, Long carry) {
  words->carries_low += WIDEN(NARROW(carry) & 0xffff) * check_weight(words, i);
  words->carries_high += WIDEN(NARROW(carry >> 16)) * check_weight(words, i);
}

// Adds a carry to the run that starts at word `first`. What is left after ABSORBING_WORDS is small.
INLINE void absorb(Words *words, int first, Long carry) {
  UNROLLED(j, ABSORBING_WORDS) {
    count_carry(words, first + j, carry);
    carry = keep_digit(words, first + j, WIDEN(words->digit[first + j]) + carry);
  }
  words->carries_low += WIDEN(NARROW(carry)) * check_weight(words, first + ABSORBING_WORDS);
  words->digit[first + ABSORBING_WORDS] += NARROW(carry);
}

// Congruent modulo 2^31 - 1, and 31 bits shorter.
INLINE Long fold(Long x) { return (x & CHECK_MODULUS) + (x >> 31); }

// A task's share of a checksum, over all lanes, from its sum of terms with negated weights.
INLINE long share_of_checksum(const Words *words, Long negated_sum) {
  const Longs shares = {fold(-fold(negated_sum) * ((Long)1 << WIDEN(words->turn)))};
  long total = 0;
  UNROLLED(lane, LANES) total += shares.lane[lane];
  return total;
}

INLINE long carry_checksum(const Words *words) {
  return share_of_checksum(words, words->carries_low + fold(words->carries_high) * 0x10000);
}

INLINE long digit_checksum(const Words *words) {
  Long sum = 0;
  UNROLLED(i, WORDS) sum += WIDEN(doubled_unless_wrapped(words, i, words->digit[i])) * words->table->check[i];
  return share_of_checksum(words, sum);
}
