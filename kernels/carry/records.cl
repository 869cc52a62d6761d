// The records that the carry kernels share with the host. bignum/squaring/ mirrors them.
//
// A task holds MIDDLE_RADIX runs, one per row, of RUN consecutive words. Word j has the phase
// f = -jp mod N, which fixes its width, its weight 2^(f / N) and its weight 2^turn in the checksum.
// Phases add modulo N, so each is the sum of a tile's, a task's and a word's. As 32-bit fractions of N
// they wrap by themselves, and a wrap halves both weights.

#define RUN (2 * MIDDLE_WIDTH)
#define WORDS (MIDDLE_RADIX * RUN)

typedef struct {
  double weight;
  double unweight;
  uint phase;
  uint turn;
  uint task_above;  // For a task: the one that holds the rows before its own.
  uint unused;
} Origin;

// An Origin in each lane.
typedef struct {
  Real weight, unweight;
  Uint phase, turn;
} Start;

// What a task's words add to its first one. A Share is part of a checksum, and a Roundoff holds the high
// halves of the worst errors.
#if LANES == 1
typedef struct {
  double weight[WORDS];
  double unweight[WORDS];
  uint room[WORDS];  // The word's phase is minus this, so the sum wraps unless the rest is below it.
  int check[WORDS];  // Minus 2^turn: twice this still fits.
  uint small_bits;
  uint big_phases;  // Words with a phase below this have one more bit.
} WordTable;
typedef long Share;
typedef uint Roundoff;
#else
typedef struct {
  struct {
    double weight, unweight;
    double base, inverse_base;
    double check_low, check_high;  // 2^turn is check_low + 2^16 check_high.
    long room, next_room;
  } word[WORDS];
} WordTable;
typedef Real Share;
typedef JOIN(int, SCALARS_PER_VALUE) Roundoff;
#endif

// Where a launch takes its words from, and where it leaves them.
enum Station { TRANSFORM, PARKED, REGISTER };

typedef struct {
  double subtrahend;  // As it appears in the transform's output.
  uint subtrahend_tile;
  uint subtrahend_task;
  uint subtrahend_word;
  uint source;
  uint sink;
  uint record;  // Where this step's checksums go.
  uint stamp;   // Tells this step's messages from older ones.
  uint slot;    // In a batch, whose step it is.
} Step;

// What the device holds for a member of a batch.
typedef struct {
  int4 words[TILES * LANES * LENGTH * RUN / 4];
  Origin origins[MIDDLE_TASKS + TILES * LANES];
  WordTable word_table;
} Slot;

// What a step reports. Checksums are added in halves of 16 bits, so that they cannot overflow.
typedef struct {
  uint carries[2];
  uint digits[2];
  uint roundoff;  // The high half of a double.
  uint stalled;   // Only in a report's first record.
  uint unused[2];
} Record;
