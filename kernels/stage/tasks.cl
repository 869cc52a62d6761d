// Which points each task of a radix stage holds. The files of stage/ are repeated for each stage.
// Needs, from the Stage: RADIX, WIDTH, BLOCKS, SPAN, STEP, CENTRE, TASKS, PARTS, MIRRORED, CROSSES, FLAT, and the index
// maps SEQUENCE_OF, BUTTERFLY_OF, SLOT_OF, BLOCK_OF, OFFSET_OF, FREQUENCY_OF; from the Pass: PIECES, SLOT_OF_SEQUENCE;
// GROUP_SIZE.
// Gives: VALUES, FIRST_TASK, make_task(), and where a task's values lie.
//
// Going forward, the sequence is BLOCKS blocks, and a butterfly takes RADIX points SPAN apart in one of them.
// A task is that butterfly in WIDTH sequences. A FLAT stage only copies, and its tile is in one piece in both
// memories. So it takes all points as those of the first sequence, and never divides.

#define VALUES (WIDTH * RADIX)
#define FIRST_TASK (PARTS == 1 ? 0 : group->part * (TASKS / PARTS))

INLINE Task make_task(uint number, int round) {
  if (FLAT) return (Task){number, round, .slot = number};
  uint butterfly = BUTTERFLY_OF(number), place = butterfly;
  bool mirrored = false;
  if (MIRRORED) {  // Neighbours take blocks b and -b, and block 0 comes last.
    mirrored = butterfly & 1;
    butterfly = butterfly == BLOCKS - 1 ? 0 : butterfly / 2 + 1;
    place = mirrored && butterfly ? BLOCKS - butterfly : butterfly;
  }
  const uint sequence = SEQUENCE_OF(number);
  return (Task){number, round, sequence, butterfly, SLOT_OF_SEQUENCE(sequence) + SLOT_OF(place),
                BLOCK_OF(butterfly), OFFSET_OF(butterfly), FREQUENCY_OF(butterfly), mirrored};
}

// The twiddles are the powers of one number, from -CENTRE up. In registers, value a has power a modulo RADIX.
INLINE int power_of_value(int a) { return a < RADIX - CENTRE ? a : a - RADIX; }

// Which of the butterfly's points value i is.
INLINE int point_of_value(int i, bool in_time_order) {
  return in_time_order ? power_of_value(i % RADIX) + CENTRE : i % RADIX;
}

INLINE Place place_of_point(Task task, uint sequence, int a, bool in_time_order) {
  if (FLAT) return (Place){sequence, task.number - task.round * GROUP_SIZE, task.round * GROUP_SIZE};
  return in_time_order ? (Place){sequence, task.offset, a * SPAN, false}
                       : (Place){sequence, task.frequency, a * STEP, task.mirrored};
}

// Of the task's sequence s, in local memory. A stage that crosses treats both of its sequences alike.
INLINE int first_slot(Task task, int s) {
  return task.slot + (CROSSES ? s ^ (task.number / (4 * PIECES) & 1) : SLOT_OF_SEQUENCE(s));
}
