// Many steps in one launch. The grid's axes are the tile, the member of a batch and the pass, so a group only
// waits for groups with lower numbers. If all tiles fit on the device at once, GROUPS_STAY for every pass.
//
// Marks tell a tile when its points have arrived, as long as it is only one pass ahead. The first tiles of a
// pass might start earlier than that, so they go through a gate.

#define COLUMN_TILES (TILES + 1)  // Tile 0 is done twice: see carry.cl.

INLINE void do_rows(Group group, uint tile, uint index) {
  if (tile < GATED_ROW_TILES) pass_gate(&group.job, index * (ROW_TILES + COLUMN_TILES));
#if BATCHED
  group.job.spectrum = own_spectrum(&group.job);
#endif
  run_row_tile(group, tile);
}

INLINE void do_columns(Group group, uint tile, uint index, uint first_stamp) {
  if (!BATCHED) group.job.step = group.job.steps[index + 1];  // A member looks up its own.
  group.job.step.record = index + 1;
  group.job.step.stamp = first_stamp + index * STAMPS_PER_STEP;
  group.tile = tile;
  if (tile < GATED_COLUMN_TILES) pass_gate(&group.job, index * (ROW_TILES + COLUMN_TILES) + ROW_TILES);
  run_tile(&group);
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
    IF_FOR_ALL_ITEMS(does_columns, do_columns(group, GROUPS_STAY ? opaque(tile) : tile, index, first_stamp));
  } while (GROUPS_STAY && ++index < step_count);
}
