// Arithmetic on the words of one task: weights, rounding, balanced digits and the checksum's terms.

typedef union { Real all; double lane[LANES]; } Reals;
typedef union { Int all; int lane[LANES]; } Ints;
typedef union { Uint all; uint lane[LANES]; } Uints;
typedef union { Long all; long lane[LANES]; } Longs;

// 32 bits hold the carries of all but the longest transforms. The checksum would show an overflow.
#if WIDE_CARRIES
typedef long LaneCarry;
typedef Long Carry;
#define TO_CARRY WIDEN
#else
typedef int LaneCarry;
typedef Int Carry;
#define TO_CARRY NARROW
#endif
typedef union { Carry all; LaneCarry lane[LANES]; } Carries;

#define ROUNDER 6755399441055744.0  // 1.5 * 2^52: adding it leaves an integer in the low bits.
#define CHECK_MODULUS 0x7fffffffL

// A lone test's table is a kernel argument, which a GPU reads for free.
#if BATCHED
typedef const global WordTable *Table;
#define TABLE_OF(job) (job).word_table
#else
typedef const WordTable *Table;
#define TABLE_OF(job) &(job).word_table
#endif

typedef struct {
  Table table;
  Real weight, unweight;  // Of the first word.
  Uint phase, turn;
  Int digit[WORDS];
  Long carries_low, carries_high;  // The checksum of the carries. Wide ones are split at 16 bits.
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
    unweight.lane[lane] = of_task.unweight * of_tile.unweight * (wrapped ? 4.0 : 2.0);
    turn.lane[lane] = (of_task.turn + of_tile.turn + (wrapped ? 29 : 30)) % 31;
  }
  // These assume that the word's own phase wraps too, and a word whose phase does not corrects them.
  words->table = TABLE_OF(group->job);
  words->weight = weight.all;
  words->unweight = unweight.all;
  words->phase = phase.all;
  words->turn = turn.all;
  words->carries_low = words->carries_high = 0;
}

INLINE Int bits_of(const Words *words, int i) {
  const Table table = words->table;
  return add_if_below((Int)table->small_bits, (Int)1, words->phase - table->room[i], (Uint)table->big_phases);
}

INLINE Int doubled_unless_wrapped(const Words *words, int i, Int x) {
  return add_if_below(x, x, words->phase, (Uint)words->table->room[i]);
}

// The integer nearest to word i of the transform's output.
INLINE Long unweight_and_round(const Words *words, int i, Real weighted, Real *worst_error) {
  const Table table = words->table;
  const Real unweight = halve_if_below(words->unweight * table->unweight[i], words->phase, (Uint)table->room[i]);
  const Real rounded = weighted * unweight + ROUNDER;
  *worst_error = coarse_max(*worst_error, weighted * unweight + (ROUNDER - rounded));
  return PER_LANE(as_long)(rounded) - as_long(ROUNDER);
}

INLINE Real weighted_digit(const Words *words, int i) {
  const Int digit = doubled_unless_wrapped(words, i, words->digit[i]);
  return PER_LANE(convert_double)(digit) * (words->weight * words->table->weight[i]);
}

// Keeps the balanced low bits of `value` as digit i, and returns the carry.
INLINE Carry keep_digit(Words *words, int i, Long value) {
  const Int bits = bits_of(words, i);
  words->digit[i] = signed_low_bits(NARROW(value), bits);
  return TO_CARRY(shift_right(value, bits)) - TO_CARRY(words->digit[i] >> 31);
}

INLINE Int check_weight(const Words *words, int i) {
  return doubled_unless_wrapped(words, i, (Int)words->table->check[i]);
}

INLINE void count_carry(Words *words, int i, Carry carry) {
  const Int weight = check_weight(words, i);
  words->carries_low = multiply_add(NARROW(WIDE_CARRIES ? carry & 0xffff : carry), weight, words->carries_low);
  if (WIDE_CARRIES) words->carries_high = multiply_add(NARROW(carry >> 16), weight, words->carries_high);
}

// Adds a carry to the run that starts at word `first`. What is left after ABSORBING_WORDS is small.
INLINE void absorb(Words *words, int first, Carry carry) {
  UNROLLED(j, ABSORBING_WORDS) {
    count_carry(words, first + j, carry);
    carry = keep_digit(words, first + j, WIDEN(TO_CARRY(words->digit[first + j]) + carry));
  }
  count_carry(words, first + ABSORBING_WORDS, carry);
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
  UNROLLED(i, WORDS) {
    sum = multiply_add(doubled_unless_wrapped(words, i, words->digit[i]), (Int)words->table->check[i], sum);
  }
  return share_of_checksum(words, sum);
}
