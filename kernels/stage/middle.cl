// The stage at which a pass turns around: the stage, the middle hook and the stage undone, all in registers.
// Needs, from the Stage: RADIX, TASKS, PARTS; LANES, GROUP_SIZE; from the Hooks: MIDDLE_HOOK, LOOK_AHEAD,
// IS_EXCEPTIONAL.
// Gives: turn_around().

INLINE void do_middle_task(Group *group, Task task, enum Where outside, enum Direction inward) {
  const enum Direction outward = inward == FORWARD ? BACKWARD : FORWARD;
  Value v[VALUES] = {0}, twiddles[RADIX];  // What is undefined on some path would tie up registers on all.
  load_twiddles(group, task, twiddles);
  if (task.is_routine || group->loads) {
    fetch_values(group, task, v, outside, inward);
    accept_values(group, task, v, outside, inward);
    transform_values(v, twiddles, inward);
  }
  UNROLLED(i, VALUES) RELEASE(VALUE_IN_TILE(group, task, 0, i));
  MIDDLE_HOOK(group, task, v, twiddles);
  if (task.is_routine || group->stores) {
    transform_values(v, twiddles, outward);
    deliver_values(group, task, v, outside, outward);
  }
}

// A CPU has too few registers to keep values across branches, so routine tasks get code with none.
INLINE void turn_around(Group *group, enum Where outside, enum Direction inward) {
  ROLLED for (int base = FIRST_TASK; base < FIRST_TASK + TASKS / PARTS; base += GROUP_SIZE) {
    const int number = base + this_item();
    if (TASKS % GROUP_SIZE != 0 && number >= TASKS) continue;
    Task task = make_task(number, 0);
    LOOK_AHEAD(group, number);
    if (LANES > 1 && group->loads && group->stores && !IS_EXCEPTIONAL(group, task)) {
      task.is_routine = true;
      do_middle_task(group, task, outside, inward);
    } else {
      do_middle_task(group, task, outside, inward);
    }
  }
}
