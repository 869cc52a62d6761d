// Many steps in one launch. The grid's axes are the tile, the member of a batch and the pass, so a group only
// waits for groups with lower numbers. If all tiles fit on the device at once, GROUPS_STAY for every pass.
//
// Marks tell a tile when its points have arrived, provided that its own stores of the step before are done.
// For the first tiles of a pass that does not go without saying, so each has a gate, which that step opens.

#define COLUMN_TILES (TILES + 1)  // Tile 0 is done twice: see carry.cl.

INLINE uint stamp_of_step(const Job *job, uint index) { return job->first_stamp + index * STAMPS_PER_STEP; }

// A member has the rows' gates and then the columns'.
INLINE global long *gate_at(const Job *job, uint gate) {
  return job->gates + get_group_id(1) * (ROW_GATES + COLUMN_GATES) + gate;
}

INLINE void pass_gate(const Job *job, bool exists, uint gate, uint index) {
  if (exists && index != 0 && get_local_id(0) == 0) {
    const uint stamp = stamp_of_step(job, index - 1);
    for (uint tries = 0; poll_before_loads(gate_at(job, gate)) != stamp && keep_waiting(job, &tries);) continue;
  }
  sync_group();
}

// Without the fence, an H100 lets the news overtake the stores.
INLINE void open_gate(const Job *job, bool exists, uint gate, uint index) {
  sync_group();
  if (exists && get_local_id(0) == 0) post_after_fence(gate_at(job, gate), stamp_of_step(job, index));
}

INLINE void do_rows(Group group, uint tile, uint index) {
#if BATCHED
  group.job.spectrum = own_spectrum(&group.job);
#endif
  pass_gate(&group.job, tile < ROW_GATES, tile, index);
  run_row_tile(group, tile);
  open_gate(&group.job, tile < ROW_GATES, tile, index);
}

INLINE void do_columns(Group group, uint number, uint index) {
  if (!BATCHED) group.job.step = group.job.steps[index + 1];  // A member looks up its own.
  group.job.step.record = index + 1;
  group.job.step.stamp = stamp_of_step(&group.job, index);
  group.tile = number;
  pass_gate(&group.job, number < COLUMN_GATES, ROW_GATES + number % TILES, index);
  run_tile(&group);
  open_gate(&group.job, group.stores && group.tile < COLUMN_GATES, ROW_GATES + group.tile, index);
}

kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  local uint scratch[2];
  const Group group = {.job = {ARGUMENTS}, .loads = true, .stores = true,
                       .values = values, .twiddles = twiddles, .scratch = scratch};
  const uint tile = get_group_id(0), pass = get_group_id(2);
  const bool does_rows = tile < ROW_TILES && (GROUPS_STAY || pass % 2 == 0);
  const bool does_columns = tile < COLUMN_TILES && (GROUPS_STAY || pass % 2 == 1);
  uint index = pass / 2;
  ROLLED do {
    IF_FOR_ALL_ITEMS(does_rows, do_rows(group, GROUPS_STAY ? opaque(tile) : tile, index));
    IF_FOR_ALL_ITEMS(does_columns, do_columns(group, GROUPS_STAY ? opaque(tile) : tile, index));
  } while (GROUPS_STAY && ++index < step_count);
}
