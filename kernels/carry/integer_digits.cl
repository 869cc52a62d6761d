// Rounding, balanced digits and the checksum's terms, in the 32-bit integers that cost a GPU least.
// Needs: words.cl; WIDE_CARRIES, UNMULTIPLIED_WIDE_CARRIES, ABSORBING_WORDS, MIDDLE_RADIX.
// Gives: Words, Carry, RUNS_AT_ONCE, round_runs(), absorb(), weighted_digit(), and the shares of the checksums.

// 32 bits hold the carries of all but the longest transforms. The checksum would show an overflow.
#if WIDE_CARRIES
typedef long Carry;
#else
typedef int Carry;
#endif

#define RUNS_AT_ONCE MIDDLE_RADIX  // All of a task's messages travel together.

typedef struct {
  Table table;
  Start start;
  bool may_multiply;  // Known at compile time.
  int digit[WORDS];
  long carries_low, carries_high;  // The checksum of the carries. Wide ones are split at 16 bits.
  long digit_sum;
} Words;

// If not, the low half of a Carry will do.
INLINE bool has_wide_carries(const Words *words) {
  return words->may_multiply ? WIDE_CARRIES : UNMULTIPLIED_WIDE_CARRIES;
}

INLINE int digit_of(const Words *words, int i) { return words->digit[i]; }
INLINE void set_digit(Words *words, int i, int digit) { words->digit[i] = digit; }

INLINE int bits_of(const Words *words, int i) {
  const Table table = words->table;
  return add_if_below(table->small_bits, 1, words->start.phase - table->room[i], table->big_phases);
}

INLINE int doubled_unless_wrapped(const Words *words, int i, int x) {
  return add_if_below(x, x, words->start.phase, words->table->room[i]);
}

// The integer nearest to word i of the transform's output.
INLINE long unweight_and_round(const Words *words, int i, Scalar output, Scalar *worst_error) {
  const Table table = words->table;
  return nearest_unweighted(output, words->start.unweight, table->unweight[i], table->unweight_exponent,
                            words->start.phase, table->room[i], worst_error);
}

INLINE Scalar weighted_digit(const Words *words, int i) {
  const int digit = doubled_unless_wrapped(words, i, words->digit[i]);
  return weighted(digit, words->start.weight, words->table->weight[i], words->table->weight_exponent);
}

// Keeps the balanced low bits of `value` as digit i, and returns the carry.
INLINE Carry keep_digit(Words *words, int i, long value, bool is_wide) {
  const int bits = bits_of(words, i);
  words->digit[i] = signed_low_bits(value, bits);
  const Carry above = shift_right(value, bits);
  return is_wide ? above - (words->digit[i] >> 31) : (int)above - (words->digit[i] >> 31);
}

INLINE void count_carry(Words *words, int i, Carry carry, bool is_wide) {
  const int weight = doubled_unless_wrapped(words, i, words->table->check[i]);
  words->carries_low = multiply_accumulate(is_wide ? carry & 0xffff : carry, weight, words->carries_low);
  if (is_wide) words->carries_high = multiply_accumulate(carry >> 16, weight, words->carries_high);
}

INLINE void count_digit(Words *words, int i) {
  const int digit = doubled_unless_wrapped(words, i, words->digit[i]);
  words->digit_sum = multiply_accumulate(digit, words->table->check[i], words->digit_sum);
}

// Turns the transform's output, times the multiplier, into digits, and leaves each run's last carry in `carries`.
INLINE void round_runs(Words *words, int first_run, const Value *v, uint multiplier, Carry *carries,
                       Roundoff *roundoff) {
  const bool is_wide = has_wide_carries(words);
  Scalar worst = 0;
  UNROLLED(i, WORDS) {
    Carry *carry = carries + i / RUN;
    if (i % RUN != 0) count_carry(words, i, *carry, is_wide);
    *carry = keep_digit(words, i, unweight_and_round(words, i, word_in(v, i), &worst) * multiplier + *carry, is_wide);
  }
  *roundoff = max(*roundoff, roundoff_bits(worst));
  words->carries_low = done_here(words->carries_low);
}

// Adds a carry to the run that starts at word `first`. What is left after the absorbing words is small.
INLINE void absorb_in_run(Words *words, int first, Carry carry) {
  const int last = absorbing_words(words->may_multiply);
  UNROLLED(j, ABSORBING_WORDS + 1) {
    if (j > last) continue;
    const bool is_wide = j == 0 && has_wide_carries(words);
    count_carry(words, first + j, carry, is_wide);
    const int digit = words->digit[first + j];
    if (j == last) words->digit[first + j] += carry;
    if (j < last) carry = keep_digit(words, first + j, is_wide ? digit + carry : digit + (int)carry, false);
  }
}

INLINE void absorb(Words *words, int first_run, const Carry *carries) {
  UNROLLED(a, MIDDLE_RADIX) absorb_in_run(words, a * RUN, carries[a]);
}

// Congruent modulo 2^31 - 1, and 31 bits shorter.
INLINE long fold(long x) { return (x & CHECK_MODULUS) + (x >> 31); }

// A task's share of a checksum, from its sum of terms with negated weights.
INLINE Share share_of_checksum(const Words *words, long negated_sum) {
  return fold(-fold(negated_sum) * (1L << words->start.check_power));
}

INLINE Share carry_checksum(const Words *words) {
  return share_of_checksum(words, words->carries_low + fold(words->carries_high) * 0x10000);
}

INLINE Share digit_checksum(const Words *words) { return share_of_checksum(words, words->digit_sum); }

INLINE long total_of(Share share) { return share; }
INLINE uint high_bits_of(Roundoff roundoff) { return roundoff; }
