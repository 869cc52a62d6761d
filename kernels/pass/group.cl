// What stages and hooks know about the work in hand.
//
// A pass transforms many sequences of LENGTH points. A group takes a tile of SEQUENCES of them in each
// lane. The builder declares Job, which holds the kernel's arguments and the hooks' own state.

typedef struct {
  Job job;
  uint tile;
  int part;  // Of the tile, for a stage that has several.
  bool starts_stripe;  // A CPU group works through a stripe of tiles.
  bool loads;          // A begin hook may clear these to skip the stages before or after the middle.
  bool stores;
  local Value *values;
  local Value *twiddles;
  local uint *scratch;
} Group;

// One butterfly of a stage, in one sequence or a few neighbouring ones.
typedef struct {
  int number;
  int sequence;   // Within the tile.
  int butterfly;  // Within the sequence.
  int slot;       // Of its first value in local memory.
  int block;      // Chooses its twiddles.
  int offset;     // Its first point in time order,
  int frequency;  // and, in the last stage, in frequency order.
  bool mirrored;  // If so, it computes the conjugates of the opposite frequencies.
  bool is_routine;  // Known at compile time. If so it loads, stores, and is not one of IS_EXCEPTIONAL's.
} Task;

// Point first + step of a sequence. The step is known at compile time, and keeping it apart lets a task
// compute one address and reach the rest by constant offsets.
typedef struct {
  uint sequence;
  int first;
  int step;
  bool mirrored;
} Place;

enum Where { NOWHERE, LOCAL_MEMORY, GLOBAL_MEMORY };
enum Direction { FORWARD, BACKWARD };

// Opaque, or addresses computed on the way in would be kept in registers for the way out.
INLINE int this_item(void) { return opaque((uint)get_local_id(0)) % GROUP_SIZE_CEILING; }

// Shares out a loop among the group's items.
#define FOR_GROUP(i, count) \
  UNROLLED(lap, ((count) + GROUP_SIZE - 1) / GROUP_SIZE) \
  for (uint i = lap * GROUP_SIZE + this_item(); i < (count); i = (count))

// Cuts the present part into `count`, and goes through those.
#define FOR_PARTS(count) \
  ROLLED for (int piece = (group->part *= (count), 0); piece < (count); \
              group->part = ++piece < (count) ? group->part + 1 : group->part / (count))
