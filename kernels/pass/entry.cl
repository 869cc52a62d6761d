// A GPU group does one tile. A CPU group does a stripe of them, in order, and its hooks start each afresh.
kernel GROUP_ATTRIBUTES void KERNEL_NAME(PARAMETERS) {
  local Value values[VALUE_SLOTS], twiddles[TWIDDLE_SLOTS];
  local uint scratch[2];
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
    Group group = {.job = {ARGUMENTS}, .tile = tile, .starts_stripe = along == 0, .loads = true, .stores = true,
                   .values = values, .twiddles = twiddles, .scratch = scratch};
    run_tile(&group);
  }
}
