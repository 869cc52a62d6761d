// The twin of integer_digits.cl for a CPU's vectors, which lack the wide shifts and conversions that integers would
// need. It stays in floating point, so it serves float64 alone.
// Needs: words.cl; ABSORBING_WORDS, MULTIPLIES, LANES, SCALARS_PER_VALUE, MIDDLE_RADIX.
// Gives: what integer_digits.cl gives.
//
// A word whose phase does not wrap is kept doubled, and so is the carry into it. Only the unit to which it
// is rounded then differs between lanes: its weights and its base are those of the table.

// Each run is one long chain of dependent steps, so several are interleaved, as far as the registers go.
#define RUNS_AT_ONCE (LANES == 8 ? 8 : 2)
#define SUMS (LANES == 8 ? 2 : 1)

typedef Long Carry;
#define AS_LONG PER_LANE(as_long)
#define AS_HALVES JOIN(as_int, SCALARS_PER_VALUE)

// Terms times weights of up to 31 bits, in two parts so that both stay exact.
typedef struct {
  Real low, high;
} Sum;

typedef struct {
  Table table;
  Start start;
  bool may_multiply;
  Real digit[WORDS];
  Sum carries[SUMS], digits[SUMS];
} Words;

INLINE Real rounder_for(const Words *words, long room) {
  return WIDEN(words->start.phase) < room ? (Real)(2 * ROUNDER) : (Real)ROUNDER;
}

INLINE Real rounder_of(const Words *words, int i) { return rounder_for(words, words->table->word[i].room); }

// The last word of a run carries into one that the task does not hold.
INLINE Real rounder_after(const Words *words, int i) {
  return (i + 1) % RUN != 0 ? rounder_of(words, i + 1) : rounder_for(words, words->table->word[i].next_room);
}

INLINE Real in_units_of(Real rounder, Long count) { return AS_REAL(AS_LONG(rounder) + count) - rounder; }

INLINE Int digit_of(const Words *words, int i) { return NARROW(AS_LONG(words->digit[i] + rounder_of(words, i))); }
INLINE void set_digit(Words *words, int i, Int digit) {
  words->digit[i] = in_units_of(rounder_of(words, i), WIDEN(digit));
}

INLINE Real weighted_digit(const Words *words, int i) {
  return words->digit[i] * (words->start.weight * words->table->word[i].weight);
}

INLINE void add_term(Sum *sums, const Words *words, int i, Real term) {
  Sum *sum = sums + i / RUN % SUMS;
  sum->low += term * words->table->word[i].check_low;
  sum->high += term * words->table->word[i].check_high;
  PIN(sum->low);
  PIN(sum->high);
}

// A carry with the rounder of the word that it goes to.
typedef struct {
  Real rounder, sum;
} Rounded;

// Keeps the balanced low bits of `value` as digit i, and returns the carry.
INLINE Rounded keep_digit(Words *words, int i, Real value) {
  const Real rounder = rounder_after(words, i), sum = value * words->table->word[i].inverse_base + rounder;
  words->digit[i] = value - (sum - rounder) * words->table->word[i].base;
  return (Rounded){rounder, sum};
}

// Turns the transform's output, times the multiplier, into digits, and leaves each run's last carry in `carries`.
INLINE void round_runs(Words *words, int first, const Value *v, uint multiplier, Carry *carries, Roundoff *roundoff) {
  Rounded carry[MIDDLE_RADIX];
  // Taking the bits of the rounder from those of an error undoes the doubling.
  Roundoff worst = *roundoff - AS_HALVES((Real)ROUNDER);
  UNROLLED(j, RUN) FOR_RUNS(a, first) {
    const int i = a * RUN + j;
    if (j == 0) carry[a].sum = carry[a].rounder = rounder_of(words, i);
    if (j != 0) add_term(words->carries, words, i, carry[a].sum - carry[a].rounder);
    const Real unweight = words->start.unweight * words->table->word[i].unweight;
    const Real rounded = word_in(v, i) * unweight + carry[a].sum;
    const Real error = word_in(v, i) * unweight + (carry[a].sum - rounded);
    worst = max(worst, AS_HALVES(fabs(error)) - AS_HALVES(carry[a].rounder));
    PIN(worst);
    const Real word = rounded - carry[a].sum, once = rounded - carry[a].rounder, more = multiplier - 1.0;
    const Real value = MULTIPLIES ? word * more + once : once;
    carry[a] = keep_digit(words, i, value);
    if (MULTIPLIES) words->digit[i] += fma(word, more, -value) + once;  // What `value` lost beyond 53 bits.
    carries[a] = AS_LONG(carry[a].sum) - AS_LONG(carry[a].rounder);
  }
  *roundoff = worst + AS_HALVES((Real)ROUNDER);
}

// Adds a carry to each run. What is left after ABSORBING_WORDS is small.
INLINE void absorb(Words *words, int first, const Carry *received) {
  Real carry[MIDDLE_RADIX];
  FOR_RUNS(a, first) carry[a] = in_units_of(rounder_of(words, a * RUN), received[a]);
  UNROLLED(j, ABSORBING_WORDS + 1) FOR_RUNS(a, first) {
    const int i = a * RUN + j;
    add_term(words->carries, words, i, carry[a]);
    words->digit[i] += carry[a];
    if (j == ABSORBING_WORDS) continue;
    const Rounded next = keep_digit(words, i, words->digit[i]);
    carry[a] = next.sum - next.rounder;
  }
}

// Congruent modulo 2^31 - 1, and up to 31 bits shorter.
INLINE Real fold(Real x) {
  const Real high = (x * 0x1p-31 + ROUNDER) - ROUNDER;
  return (x - high * 0x1p31) + high;
}

INLINE Share share_of_checksum(const Words *words, const Sum *sums) {
  Sum sum = sums[0];
  UNROLLED(i, SUMS - 1) sum.low += sums[i + 1].low, sum.high += sums[i + 1].high;
  const Real power_of_two = AS_REAL((WIDEN(words->start.check_power) << 52) + as_long(1.0));
  return fold(fold(fold(sum.high) * 0x1p16 + sum.low) * power_of_two);
}

INLINE Share carry_checksum(const Words *words) { return share_of_checksum(words, words->carries); }

INLINE Share digit_checksum(const Words *words) { return share_of_checksum(words, words->digits); }
INLINE void count_digit(Words *words, int i) { add_term(words->digits, words, i, words->digit[i]); }

INLINE long total_of(Share share) {
  const Reals lanes = {share};
  long total = 0;
  UNROLLED(lane, LANES) total += (long)lanes.lane[lane];
  return total;
}

INLINE uint high_bits_of(Roundoff roundoff) {
  const Ints high = {roundoff.odd};
  int worst = 0;
  UNROLLED(lane, LANES) worst = max(worst, high.lane[lane]);
  return worst;
}
