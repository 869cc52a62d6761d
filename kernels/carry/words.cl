// Where the words of one task lie, which gives their weights.
// Needs: TABLE_BY_VALUE, ABSORBING_WORDS, UNMULTIPLIED_ABSORBING_WORDS; from the Pass: LANES, MIDDLE_RADIX,
// MIDDLE_WIDTH, MIDDLE_TASKS.
// Gives: RUN, WORDS, FOR_RUNS, Table, absorbing_words(), locate_words(), word_in(), set_word_in().

// A task holds MIDDLE_RADIX runs of consecutive words.
#define RUN (2 * MIDDLE_WIDTH)
#define WORDS (MIDDLE_RADIX * RUN)

// Those at the start of a run over which a carry from another tile is spread.
INLINE int absorbing_words(bool may_multiply) { return may_multiply ? ABSORBING_WORDS : UNMULTIPLIED_ABSORBING_WORDS; }

#define CHECK_MODULUS 0x7fffffffL

#if TABLE_BY_VALUE
typedef const WordTable *Table;
#define TABLE_OF(context) &(context).word_table
#else
typedef const global WordTable *Table;
#define TABLE_OF(context) (context).word_table
#endif

INLINE Start locate_tile(const Group *group) {
  Reals weight, unweight;
  Uints phase, check_power;
  UNROLLED(lane, LANES) {
    const Origin origin = group->context.origins[MIDDLE_TASKS + group->tile * LANES + lane];
    weight.lane[lane] = origin.weight, unweight.lane[lane] = origin.unweight;
    phase.lane[lane] = origin.phase, check_power.lane[lane] = origin.check_power;
  }
  return (Start){weight.all, unweight.all, phase.all, check_power.all};
}

// A CPU has many tasks to a tile, and gathering the lanes is slow.
#if LANES == 1
INLINE void remember_tile(Group *group) {}
INLINE Start start_of_tile(const Group *group) { return locate_tile(group); }
#else
INLINE void remember_tile(Group *group) { group->context.tile_start = locate_tile(group); }
INLINE Start start_of_tile(const Group *group) { return group->context.tile_start; }
#endif

// Of a task's first word. The weights assume that a word's own phase wraps too, and a word whose phase
// does not doubles them.
INLINE Start locate_words(const Group *group, Task task) {
  const Origin of_task = group->context.origins[task.number];
  const Start of_tile = start_of_tile(group);
  const Uint phase = of_task.phase + of_tile.phase;
  const Long wrapped = WIDEN(phase < of_task.phase);
  const Real weight = real_product(of_task.weight, of_tile.weight);
  const Real unweight = real_product(of_task.unweight, of_tile.unweight);
  return (Start){wrapped ? real_product(weight, (Real)SCALAR(0.5)) : weight,
                 wrapped ? unweight : real_product(unweight, (Real)SCALAR(0.5)), phase,
                 (of_task.check_power + of_tile.check_power + (phase < of_task.phase ? (Uint)29 : (Uint)30)) % 31};
}

// Bounded, so that a damaged table cannot reach past a mailbox.
INLINE uint task_before(const Group *group, Task task) {
  return min(group->context.origins[task.number].task_above, MIDDLE_TASKS - 1u);
}

// Word i is the real or the imaginary part of this value.
INLINE int value_of_word(int i) { return i % RUN / 2 * MIDDLE_RADIX + i / RUN; }

INLINE Real word_in(const Value *v, int i) { return i % 2 ? v[value_of_word(i)].hi : v[value_of_word(i)].lo; }

INLINE void set_word_in(Value *v, int i, Real word) {
  Value *pair = v + value_of_word(i);
  *pair = i % 2 ? (Value)(pair->lo, word) : (Value)(word, pair->hi);
}

// The runs that are carried together, from `first` on.
#define FOR_RUNS(a, first) \
  _Pragma("unroll") for (int a = (first); a < (first) + RUNS_AT_ONCE; ++a) if (a < MIDDLE_RADIX)
