// Both passes of a transform in one launch. The first groups do the columns, and the others wait for them
// and then do the rows. A flag holds the number of the launch, so the scratch need not be cleared.

kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  const uint tile = get_group_id(0);
  Group group = {.job = {ARGUMENTS}, .tile = tile, .loads = true, .stores = true,
                 .values = values, .twiddles = twiddles};
  global long *flags = (global long *)(spectrum + FLAGS_START);
  if (tile < COLUMN_TILES) {
    run_tile(&group);
    sync_group();
    if (get_local_id(0) == 0) post_after_fence(flags + tile, launch_number);
  } else {
    FOR_GROUP(column_tile, COLUMN_TILES) {
      for (uint tries = 0; poll_before_loads(flags + column_tile) != launch_number; ++tries) fail_if_stuck(tries);
    }
    sync_group();
    run_row_tile(group, tile - COLUMN_TILES);
  }
}
