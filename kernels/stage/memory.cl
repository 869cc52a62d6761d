// Moves a task's values between registers and memory, and deals with mirrors and pass bits on the way.
// Needs, from the Stage: RADIX, WIDTH, BLOCKS, SPAN, MIRRORED, FLAT; from the Pass: LANES, LENGTH, PARTIAL_TILE,
// SEQUENCE_COUNT; from the Hooks: LOAD_HOOK, STORE_HOOK, HOOKS_MOVE_VALUES, PASS_BIT.
// Gives: ONLY_STAGE, fetch_values(), accept_values(), deliver_values().

// With no barrier between loads and stores, spare reads would race with other items' writes in place.
#define ONLY_STAGE (BLOCKS * SPAN == 1)
#define TRANSPOSES (MIRRORED && HOOKS_MOVE_VALUES)

INLINE bool is_spare(const Group *group, Task task, int lane, int s) {
  const uint sequence = sequence_of(group, lane, task.sequence + s);
  if (FLAT) return PARTIAL_TILE && task.number >= (int)((SEQUENCE_COUNT(group) - sequence) * LENGTH);
  return !exists(group, sequence);
}

// Point by point, mirrored tasks and others meet in memory if the upper frequencies are conjugated there.
INLINE Value as_stored(Value value, int a, bool in_time_order) {
  return MIRRORED && !HOOKS_MOVE_VALUES && !in_time_order && 2 * a >= RADIX ? conjugated(value) : value;
}

INLINE Value load_value(const Group *group, Task task, int i, bool in_time_order) {
  const int s = i / RADIX, a = point_of_value(i, in_time_order);
#if HOOKS_MOVE_VALUES
  return LOAD_HOOK(group, place_of_point(task, task.sequence + s, a, in_time_order));
#else
  Points points;
  UNROLLED(lane, LANES) {
    const Place at = place_of_point(task, readable_sequence(group, lane, task.sequence + s), a, in_time_order);
    const bool skips = (ONLY_STAGE || FLAT) && is_spare(group, task, lane, s);
    points.lane[lane] = skips ? (Complex)0 : LOAD_HOOK(&group->context, at);
  }
  return gather(points);
#endif
}

INLINE void store_value(const Group *group, Task task, int s, int a, bool in_time_order, Value value) {
#if HOOKS_MOVE_VALUES
  STORE_HOOK(group, place_of_point(task, task.sequence + s, a, in_time_order), value);
#else
  const Points points = scatter(with_pass_bit(value, MIRRORED));
  UNROLLED(lane, LANES) {
    if (is_spare(group, task, lane, s)) continue;
    const uint sequence = sequence_of(group, lane, task.sequence + s);
    STORE_HOOK(&group->context, place_of_point(task, sequence, a, in_time_order), points.lane[lane]);
  }
#endif
}

INLINE void fetch_values(const Group *group, Task task, Value *v, enum Where from, enum Direction direction) {
  UNROLLED(i, VALUES) {
    v[i] = from == LOCAL_MEMORY ? VALUE_IN_TILE(group, task, i / RADIX, point_of_value(i, direction == FORWARD))
                                : load_value(group, task, i, direction == FORWARD);
  }
}

// Loads again whatever the other pass had not stored yet.
INLINE void reload_stale_values(const Group *group, Task task, Value *v, enum Direction direction) {
#ifdef PASS_BIT
  uint polls = 0;
  if (any_stale(v, VALUES)) do {
    UNROLLED(i, VALUES) if (any_stale(v + i, 1)) v[i] = load_value(group, task, i, direction == FORWARD);
  } while (any_stale(v, VALUES) && keep_waiting(&group->context, &polls));
  UNROLLED(i, VALUES) v[i] = without_pass_bit(v[i]);
#endif
}

// The first use of fetched values, so this is where an item waits for them.
INLINE void accept_values(const Group *group, Task task, Value *v, enum Where from, enum Direction direction) {
  if (from == GLOBAL_MEMORY) reload_stale_values(group, task, v, direction);
  UNROLLED(i, VALUES) {
    const int a = point_of_value(i, direction == FORWARD);
    if (from == GLOBAL_MEMORY) v[i] = as_stored(v[i], a, direction == FORWARD);
    if (MIRRORED && direction == FORWARD) v[i] = conjugate_if(v[i], task.mirrored);
  }
  if (TRANSPOSES && from == GLOBAL_MEMORY) UNROLLED(s, WIDTH) transpose(v + s * RADIX);
}

INLINE void deliver_values(const Group *group, Task task, Value *v, enum Where to, enum Direction direction) {
  if (TRANSPOSES && to == GLOBAL_MEMORY) UNROLLED(s, WIDTH) transpose(v + s * RADIX);
  UNROLLED(i, VALUES) {
    const int s = i / RADIX, a = point_of_value(i, direction == BACKWARD);
    if (MIRRORED && direction == BACKWARD) v[i] = conjugate_if(v[i], task.mirrored);
    if (to == LOCAL_MEMORY) {
      VALUE_IN_TILE(group, task, s, a) = v[i];
    } else {
      store_value(group, task, s, a, direction == BACKWARD, as_stored(v[i], a, direction == BACKWARD));
    }
  }
}
