// Many steps in one launch: a group takes one member of a batch through both passes, tile by tile.

INLINE void sync_tiles(void) {
  if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

INLINE void do_rows(Group group) {
  group.job.spectrum = own_spectrum(&group.job);
  ROLLED for (uint tile = 0; tile < ROW_TILES; ++tile) {
    run_row_tile(group, tile);
    sync_tiles();
  }
}

// The columns are one stripe, whose first tile is finished last.
INLINE void do_columns(const Group *fresh, uint index) {
  ROLLED for (uint along = 0; along < (index == 0 ? TILES : TILES + 1); ++along) {
    Group group = *fresh;
    group.tile = along % TILES;
    group.starts_stripe = along == 0;
    group.job.stripe_pitch = TILES;
    group.job.step.record = index;
    group.job.step.source = index == 0 ? REGISTER : along == TILES ? PARKED : TRANSFORM;
    run_tile(&group);
    sync_tiles();
  }
}

kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  local uint scratch[2];
  ALIGN_STACK;
  const Group group = {.job = {ARGUMENTS}, .loads = true, .stores = true,
                       .values = values, .twiddles = twiddles, .scratch = scratch};
  ROLLED for (uint index = 0; index < steps_per_seat; ++index) {
    do_columns(&group, index);
    if (own_step(&group.job, index).sink == REGISTER) break;
    do_rows(group);
  }
}
