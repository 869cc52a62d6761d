// A GPU group does one tile. A CPU group does a stripe of them, in order.
kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  local uint scratch[2];
  Group group = {.job = {ARGUMENTS}, .values = values, .twiddles = twiddles, .scratch = scratch};
#if STRIPED
  ALIGN_STACK;
  for (uint along = 0; along < stripe_length; ++along) {
    const uint tile = get_group_id(0) * stripe_pitch + along;
    if (tile * LANES * SEQUENCES >= sequence_count) break;
#else
  {
    const uint along = 0, tile = get_group_id(0);
    if (STAGGER_CYCLES != 0 && tile < FIRST_WAVE) pause(tile * STAGGER_CYCLES);
#endif
    group.tile = tile;
    group.starts_stripe = along == 0;
    group.loads = group.stores = true;
    run_tile(&group);
  }
}
