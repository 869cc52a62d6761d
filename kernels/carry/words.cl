// Where the words of one task lie, which gives their weights. Two files do the arithmetic on them:
// integer_digits.cl for a GPU, and real_digits.cl for a CPU's vectors.

typedef union { Int all; int lane[LANES]; } Ints;
typedef union { Uint all; uint lane[LANES]; } Uints;

#define ROUNDER 6755399441055744.0  // 1.5 * 2^52: adding it leaves an integer in the low bits.
#define CHECK_MODULUS 0x7fffffffL

#if TABLE_BY_VALUE
typedef const WordTable *Table;
#define TABLE_OF(job) &(job).word_table
#else
typedef const global WordTable *Table;
#define TABLE_OF(job) (job).word_table
#endif

INLINE Start locate_tile(const Group *group) {
  Reals weight, unweight;
  Uints phase, turn;
  UNROLLED(lane, LANES) {
    const Origin origin = group->job.origins[MIDDLE_TASKS + group->tile * LANES + lane];
    weight.lane[lane] = origin.weight, unweight.lane[lane] = origin.unweight;
    phase.lane[lane] = origin.phase, turn.lane[lane] = origin.turn;
  }
  return (Start){weight.all, unweight.all, phase.all, turn.all};
}

// A CPU has many tasks to a tile, and gathering the lanes is slow.
#if LANES == 1
INLINE void remember_tile(Group *group) {}
INLINE Start start_of_tile(const Group *group) { return locate_tile(group); }
#else
INLINE void remember_tile(Group *group) { group->job.tile_start = locate_tile(group); }
INLINE Start start_of_tile(const Group *group) { return group->job.tile_start; }
#endif

// Of a task's first word. The weights assume that a word's own phase wraps too, and a word whose phase
// does not doubles them.
INLINE Start locate_words(const Group *group, Task task) {
  const Origin of_task = group->job.origins[task.number];
  const Start of_tile = start_of_tile(group);
  const Uint phase = of_task.phase + of_tile.phase;
  const Long wrapped = WIDEN(phase < of_task.phase);
  return (Start){of_task.weight * of_tile.weight * (wrapped ? (Real)0.25 : (Real)0.5),
                 of_task.unweight * of_tile.unweight * (wrapped ? (Real)4 : (Real)2), phase,
                 (of_task.turn + of_tile.turn + (phase < of_task.phase ? (Uint)29 : (Uint)30)) % 31};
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
