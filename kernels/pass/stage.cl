// One radix stage. The builder repeats this file for each stage, with that stage's constants defined.
//
// Going forward, the sequence is BLOCKS blocks, and a butterfly takes RADIX points SPAN apart in one of
// them, multiplies them by the block's twiddles and transforms them in place. Twiddles that come before
// the butterfly can absorb a twist of the whole sequence, so no pass needs a separate twiddle step.
//
// The twiddles are the powers of one number, from -CENTRE up. Negative powers are conjugates, so a centred
// stage loads half as many. In registers, value a has power a modulo RADIX.

#define VALUES (WIDTH * RADIX)
#define FIRST_TASK (PARTS == 1 ? 0 : group->part * (TASKS / PARTS))
// With no barrier between loads and stores, spare reads would race with other items' writes in place.
#define ONLY_STAGE (BLOCKS * SPAN == 1)
#define TRANSPOSES (MIRRORED && HOOKS_MOVE_VALUES)
#define TWISTS (SEQUENCES / SEQUENCES_SHARING_TWIST)

INLINE int STAGE(power)(int a) { return a < RADIX - CENTRE ? a : a - RADIX; }

INLINE Task STAGE(task)(uint number) {
  uint butterfly = BUTTERFLY_OF(number), place = butterfly;
  bool mirrored = false;
  if (MIRRORED) {  // Neighbours take blocks b and -b, and block 0 comes last.
    mirrored = butterfly & 1;
    butterfly = butterfly == BLOCKS - 1 ? 0 : butterfly / 2 + 1;
    place = mirrored && butterfly ? BLOCKS - butterfly : butterfly;
  }
  const uint sequence = SEQUENCE_OF(number);
  return (Task){number, sequence, butterfly, SLOT_OF_SEQUENCE(sequence) + SLOT_OF(place),
                BLOCK_OF(butterfly), OFFSET_OF(butterfly), FREQUENCY_OF(butterfly), mirrored};
}

// Twiddle a, from 1 to POWERS, is a root of unity, set by the block, times a twist, set by the sequence.
INLINE Value STAGE(root)(const Group *group, int block, int a) {
  return broadcast((group->job.roots + block)[FIRST_ROOT + (a - 1) * BLOCKS]);
}

INLINE Value STAGE(twist)(const Group *group, int sequence, int a) {
  Points twists;
  UNROLLED(lane, LANES) {
    const uint row = sequence_of(group, lane, sequence) / SEQUENCES_PER_TWIST % TWIST_COUNT;
    twists.lane[lane] = (group->job.roots + row * TWIST_ROW)[FIRST_TWIST + a - 1];
  }
  return gather(twists);
}

// Puts the tile's twists in local memory, already multiplied by the roots where the table is small.
INLINE void STAGE(prepare_twiddles)(const Group *group) {
  const uint blocks = PREPARED_BLOCKS ? PREPARED_BLOCKS : 1, entries = PREPARED_BLOCKS * TWISTS * POWERS;
  for (uint base = 0; base < entries; base += GROUP_SIZE) {
    const uint entry = min(base + this_item(), entries - 1);  // With no branch, the loads start early.
    const int a = entry / blocks / TWISTS + 1;
    const Value twist = STAGE(twist)(group, entry / blocks % TWISTS * SEQUENCES_SHARING_TWIST, a);
    group->twiddles[FIRST_PREPARED + entry] =
        blocks == 1 ? twist : times(twist, STAGE(root)(group, entry % blocks, a));
  }
}

INLINE Value STAGE(twiddle)(const Group *group, Task task, int a) {
  if (!TWISTED) return STAGE(root)(group, task.block, a);
  const int which = TWISTS == 1 ? 0 : task.sequence / SEQUENCES_SHARING_TWIST;
  const local Value *prepared = group->twiddles + FIRST_PREPARED + ((a - 1) * TWISTS + which) * PREPARED_BLOCKS;
  if (PREPARED_BLOCKS == BLOCKS) return prepared[task.block];
  const Value twist = PREPARED_BLOCKS == 1 ? *prepared : STAGE(twist)(group, which * SEQUENCES_SHARING_TWIST, a);
  return BLOCKS == 1 ? twist : times(twist, STAGE(root)(group, task.block, a));
}

INLINE void STAGE(load_twiddles)(const Group *group, Task task, Value *twiddles) {
  UNROLLED(a, POWERS) twiddles[a + 1] = STAGE(twiddle)(group, task, a + 1);
}

INLINE void STAGE(apply_twiddles)(Value *v, const Value *twiddles, enum Direction direction) {
  UNROLLED(i, VALUES) {
    const int power = STAGE(power)(i % RADIX);
    if (POWERS == 0 || power == 0) continue;
    const Value twiddle = twiddles[power > 0 ? power : -power];
    v[i] = (power > 0) == (direction == FORWARD) ? times(v[i], twiddle) : times_conjugate(v[i], twiddle);
  }
}

// Swapping the real and imaginary parts on both sides of a transform reverses its direction.
INLINE void STAGE(transform)(Value *v, const Value *twiddles, enum Direction direction) {
  if (direction == FORWARD) STAGE(apply_twiddles)(v, twiddles, FORWARD);
  if (direction == BACKWARD) UNROLLED(i, VALUES) v[i] = swap_parts(v[i]);
  UNROLLED(s, WIDTH) JOIN(dft, RADIX)(v + s * RADIX);
  if (direction == BACKWARD) UNROLLED(i, VALUES) v[i] = swap_parts(v[i]);
  if (direction == BACKWARD) STAGE(apply_twiddles)(v, twiddles, BACKWARD);
}

// Which of the butterfly's points value i is.
INLINE int STAGE(digit)(int i, bool in_time_order) {
  return in_time_order ? STAGE(power)(i % RADIX) + CENTRE : i % RADIX;
}

INLINE Place STAGE(place)(Task task, uint sequence, int a, bool in_time_order) {
  return in_time_order ? (Place){sequence, task.offset, a * SPAN, false}
                       : (Place){sequence, task.frequency, a * BLOCKS, task.mirrored};
}

// Point by point, mirrored tasks and others meet in memory if the upper frequencies are conjugated there.
INLINE Value STAGE(as_stored)(Value value, int a, bool in_time_order) {
  return MIRRORED && !HOOKS_MOVE_VALUES && !in_time_order && 2 * a >= RADIX ? (Value)(value.lo, -value.hi) : value;
}

// Value i of the task, in global memory.
INLINE Value STAGE(load)(const Group *group, Task task, int i, bool in_time_order) {
  const int s = i / RADIX, a = STAGE(digit)(i, in_time_order);
#if HOOKS_MOVE_VALUES
  return LOAD_HOOK(group, STAGE(place)(task, task.sequence + s, a, in_time_order));
#else
  Points points;
  UNROLLED(lane, LANES) {
    const Place at = STAGE(place)(task, readable_sequence(group, lane, task.sequence + s), a, in_time_order);
    const bool spare = !exists(group, sequence_of(group, lane, task.sequence + s));
    points.lane[lane] = ONLY_STAGE && spare ? (Complex)0 : LOAD_HOOK(&group->job, at);
  }
  return gather(points);
#endif
}

INLINE void STAGE(store)(const Group *group, Task task, int s, int a, bool in_time_order, Value value) {
#if HOOKS_MOVE_VALUES
  STORE_HOOK(group, STAGE(place)(task, task.sequence + s, a, in_time_order), value);
#else
  const Points points = scatter(with_own_mark(value));
  UNROLLED(lane, LANES) {
    const uint sequence = sequence_of(group, lane, task.sequence + s);
    if (!exists(group, sequence)) continue;
    STORE_HOOK(&group->job, STAGE(place)(task, sequence, a, in_time_order), points.lane[lane]);
  }
#endif
}

// Of the first value of the task's sequence s. A stage that crosses treats both of its sequences alike.
INLINE int STAGE(slot)(Task task, int s) {
  return task.slot + (CROSSES ? s ^ (task.number >> 2 & 1) : SLOT_OF_SEQUENCE(s));
}

INLINE void STAGE(fetch)(const Group *group, Task task, Value *v, enum Where from, enum Direction direction) {
  UNROLLED(i, VALUES) {
    const int slot = STAGE(slot)(task, i / RADIX), a = STAGE(digit)(i, direction == FORWARD);
    v[i] = from == LOCAL_MEMORY ? (TILE_VALUES(group) + slot)[a * PITCH]
                                : STAGE(load)(group, task, i, direction == FORWARD);
  }
}

// Loads again whatever the other pass had not stored yet.
INLINE void STAGE(await)(const Group *group, Task task, Value *v, enum Direction direction) {
#ifdef OWN_MARK
  uint tries = 0;
  if (any_stale(v, VALUES)) do {
    UNROLLED(i, VALUES) if (any_stale(v + i, 1)) v[i] = STAGE(load)(group, task, i, direction == FORWARD);
  } while (any_stale(v, VALUES) && keep_waiting(&group->job, &tries));
  UNROLLED(i, VALUES) v[i] = without_mark(v[i]);
#endif
}

// The first use of fetched values, so this is where an item waits for them.
INLINE void STAGE(accept)(const Group *group, Task task, Value *v, enum Where from, enum Direction direction) {
  if (from == GLOBAL_MEMORY) STAGE(await)(group, task, v, direction);
  UNROLLED(i, VALUES) {
    const int a = STAGE(digit)(i, direction == FORWARD);
    if (from == GLOBAL_MEMORY) v[i] = STAGE(as_stored)(v[i], a, direction == FORWARD);
    if (MIRRORED && direction == FORWARD) v[i] = conjugate_if(v[i], task.mirrored);
  }
  if (TRANSPOSES && from == GLOBAL_MEMORY) UNROLLED(s, WIDTH) transpose(v + s * RADIX);
}

INLINE void STAGE(deliver)(const Group *group, Task task, Value *v, enum Where to, enum Direction direction) {
  if (TRANSPOSES && to == GLOBAL_MEMORY) UNROLLED(s, WIDTH) transpose(v + s * RADIX);
  UNROLLED(i, VALUES) {
    const int s = i / RADIX, a = STAGE(digit)(i, direction == BACKWARD);
    if (MIRRORED && direction == BACKWARD) v[i] = conjugate_if(v[i], task.mirrored);
    if (to == LOCAL_MEMORY) {
      (TILE_VALUES(group) + STAGE(slot)(task, s))[a * PITCH] = v[i];
    } else {
      STAGE(store)(group, task, s, a, direction == BACKWARD, STAGE(as_stored)(v[i], a, direction == BACKWARD));
    }
  }
}

// Does the stage for the whole tile. An item fetches for HELD tasks at once, so that their loads overlap.
// Past the last task it fetches one again: a conditional fetch would tie up its registers for good.
INLINE void STAGE(sweep)(const Group *group, enum Where from, enum Direction direction, enum Where to) {
  const int item = this_item();
  ROLLED for (int base = FIRST_TASK; base < FIRST_TASK + TASKS / PARTS; base += HELD * GROUP_SIZE) {
    if (!NO_IDLE_ITEMS && from == LOCAL_MEMORY && base + item >= TASKS) break;
    const int spare_task = from == LOCAL_MEMORY ? base + item : TASKS - 1;  // Others are writing their slots.
    Value v[HELD][VALUES], twiddles[RADIX];
    Task tasks[HELD];
    UNROLLED(held, HELD) {
      const int number = base + held * GROUP_SIZE + item;
      tasks[held] = STAGE(task)(NO_IDLE_ITEMS || number < TASKS ? number : spare_task);
      if (NO_IDLE_ITEMS || !ONLY_STAGE || number < TASKS) STAGE(fetch)(group, tasks[held], v[held], from, direction);
    }
    if (from == GLOBAL_MEMORY && base == 0) while_loading(group);
    UNROLLED(held, HELD) {
      if (!NO_IDLE_ITEMS && base + held * GROUP_SIZE + item >= TASKS) continue;
      STAGE(load_twiddles)(group, tasks[held], twiddles);
      STAGE(accept)(group, tasks[held], v[held], from, direction);
      STAGE(transform)(v[held], twiddles, direction);
      STAGE(deliver)(group, tasks[held], v[held], to, direction);
    }
  }
}

#if IS_MIDDLE
// Does the stage, the middle hook and the stage undone, all in registers.
INLINE void STAGE(turn)(Group *group, Task task, enum Where outside, enum Direction inward) {
  const enum Direction outward = inward == FORWARD ? BACKWARD : FORWARD;
  Value v[VALUES], twiddles[RADIX];
  STAGE(load_twiddles)(group, task, twiddles);
  if (task.is_routine || group->loads) {
    STAGE(fetch)(group, task, v, outside, inward);
    STAGE(accept)(group, task, v, outside, inward);
    STAGE(transform)(v, twiddles, inward);
  }
  MIDDLE_HOOK(group, task, v, twiddles);
  if (task.is_routine || group->stores) {
    STAGE(transform)(v, twiddles, outward);
    STAGE(deliver)(group, task, v, outside, outward);
  }
}

// A CPU has too few registers to carry values across branches, so routine tasks get code with none.
INLINE void turn_around(Group *group, enum Where outside, enum Direction inward) {
  ROLLED for (int base = FIRST_TASK; base < FIRST_TASK + TASKS / PARTS; base += GROUP_SIZE) {
    const int number = base + this_item();
    if (TASKS % GROUP_SIZE != 0 && number >= TASKS) continue;
    Task task = STAGE(task)(number);
    LOOK_AHEAD(group, number);
    if (LANES > 1 && group->loads && group->stores && !IS_EXCEPTIONAL(group, task)) {
      task.is_routine = true;
      STAGE(turn)(group, task, outside, inward);
    } else {
      STAGE(turn)(group, task, outside, inward);
    }
  }
}
#endif

#undef VALUES
#undef FIRST_TASK
#undef ONLY_STAGE
#undef TRANSPOSES
#undef TWISTS
