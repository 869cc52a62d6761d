// Many steps of one number in one launch. All GROUPS groups stay on the device, share out the tiles of each
// pass, and wait for each other between passes.

#define COLUMN_TILES (TILES + 1)
// If a pass has more tiles than there are groups, a group draws a ticket after each tile.
#define TICKETS(tiles) ((tiles) > GROUPS ? (tiles) : 0)

INLINE uint next_tile(const Group *group, uint tiles, uint first_ticket) {
  if (TICKETS(tiles) == 0) return tiles;
  sync_group();
  if (get_local_id(0) == 0) group->scratch[2] = atomic_inc(&group->job.report->tickets);
  sync_group();
  return GROUPS + group->scratch[2] - first_ticket;
}

#define FOR_TILES(tile, group, tiles, first_ticket) \
  ROLLED for (uint tile = get_group_id(0); tile < (tiles); tile = next_tile(group, tiles, first_ticket))

INLINE void do_rows(const Group *fresh, uint first_ticket) {
  FOR_TILES(tile, fresh, ROW_TILES, first_ticket) run_row_tile(*fresh, opaque(tile));
}

INLINE void do_columns(const Group *fresh, uint index, uint first_ticket) {
  FOR_TILES(tile, fresh, COLUMN_TILES, first_ticket) {
    Group group = *fresh;
    group.tile = opaque(tile);
    group.job.step = fresh->job.steps[index];
    group.job.step.record = fresh->job.step.record + index;
    group.job.step.stamp = fresh->job.step.stamp + index * STAMPS_PER_STEP;
    run_tile(&group);
  }
}

// Waits until all groups have finished so many passes.
INLINE void meet(const Job *job, uint passes) {
  global uint *arrivals = &job->report->arrivals;
  sync_group();
  if (get_local_id(0) == 0) {
    count_after_stores(arrivals);
    uint tries = 0;
    while (count_before_loads(arrivals) < passes * GROUPS && keep_waiting(job, &tries)) continue;
  }
  sync_group();
}

kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  local uint scratch[3];  // The last one passes a ticket round.
  const Group group = {.job = {ARGUMENTS}, .loads = true, .stores = true,
                       .values = values, .twiddles = twiddles, .scratch = scratch};
  ROLLED for (uint index = 0; index < step_count; ++index) {
    const uint first_ticket = index * (TICKETS(ROW_TILES) + TICKETS(COLUMN_TILES));
    do_rows(&group, first_ticket);
    meet(&group.job, 2 * index + 1);
    do_columns(&group, index, first_ticket + TICKETS(ROW_TILES));
    meet(&group.job, 2 * index + 2);
  }
}
