// The records that the carry kernels share with the host. bignum/carry_tables.hpp mirrors them.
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

typedef struct {
  double weight[WORDS];
  double unweight[WORDS];
  uint phase[WORDS];
  int check[WORDS];  // Minus 2^turn: twice this still fits.
  uint small_bits;
  uint big_phases;  // Words with a phase below this have one more bit.
} WordTable;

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
  uint unused;
} Step;

// A report starts with these, and a record of checksums for each step follows.
enum Report { WORST_ROUNDOFF, STALLED, FIRST_RECORD = 8 };
