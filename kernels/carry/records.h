// The records that the host and the squaring's kernels share. This file is both C++ and OpenCL C.
// Needs: Scalar, uchar, uint, ulong.
// Gives: Origin, IntegerTable, RealTable, Step, Record, and the constants that go with them.
//
// A task holds several runs of consecutive words, one per row. Word j has the phase f = -jp mod N, which fixes
// its width, its weight 2^(f / N) and its weight 2^check_power in the checksum. Phases add modulo N, so each is
// the sum of a tile's, a task's and a word's. As 32-bit fractions of N they wrap by themselves, and a wrap halves
// both weights.

// The copies of a Record lie a page apart. Side by side, they would all queue for one slice of the cache.
enum { MOST_TASK_WORDS = 32, RECORDS_PER_PAGE = 32 };

// Of a tile or a task. Weights are halved, so that none passes 1, and a task's also hold the data's scale.
typedef struct {
  Scalar weight, unweight;
  uint phase, check_power;
  uint task_above;  // The task that holds the rows before this one's.
  uint unused;
} Origin;

// What a task's words add to its first one, for integer_digits.cl.
typedef struct {
  Scalar weight[MOST_TASK_WORDS], unweight[MOST_TASK_WORDS];
  uint room[MOST_TASK_WORDS];  // The word's phase is minus this, so the sum wraps unless the rest is below it.
  int check[MOST_TASK_WORDS];  // Minus 2^check_power: twice this still fits.
  int weight_exponent, unweight_exponent;  // The powers of two in the data's scale, for fixed point.
  uint small_bits;
  uint big_phases;  // Words with a phase below this have one more bit.
} IntegerTable;

// The same for real_digits.cl.
typedef struct {
  struct {
    Scalar weight, unweight, base, inverse_base;
    Scalar check_low, check_high;  // 2^check_power is check_low + 2^16 check_high.
    ulong room, next_room;
  } word[MOST_TASK_WORDS];
} RealTable;

// Where the column pass takes words from, and where it leaves them.
enum WordPlace { TRANSFORM, DEFERRED, REGISTER, NO_WORDS };

// What the row pass does to the spectrum x, given the factor y. COMBINE and PREPARE give (x + other * y) times
// the step's operand, and PREPARE first saves x as the factor. Only term_rows.cl has the last two: SAVE_WEIGHTS saves
// the weights of a packed product in the same way, and TAKE gives y.
enum RowOperation { SQUARE, MULTIPLY, COMBINE, PREPARE, SAVE_WEIGHTS, TAKE };
enum { NOT_SAVED = 0xffff };

// A row pass and the column pass after it. With words from a REGISTER, it is only that column pass.
// It must keep some padding: with none, NVIDIA's compiler takes a by-value word table apart into bytes.
typedef struct {
  Scalar operand;  // What a product subtracts, as it appears in the transform's output; or a sum's multiplier.
  uint subtrahend_tile, subtrahend_task, subtrahend_word;
  uint member, register_index, factor_index;
  uchar source, sink, operation;
  uchar multiplier;  // Of the rounded words, before they are carried.
  int other;
  uint saved_index;  // The factor in which term_rows.cl first saves x.
} Step;

// What a step reports. Checksums are added in halves of 16 bits, so that they cannot overflow.
typedef struct {
  uint carries[2], digits[2];
  uint roundoff;  // The high half of a 64-bit float.
  uint stalled;   // Only in a report's first record.
  uint unused[2];
} Record;
