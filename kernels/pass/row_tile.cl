// In a kernel with two passes, run_tile() does the columns and this does the rows.
INLINE void run_row_tile(Group group, uint tile) {
  group.tile = tile;
  group.job.roots = group.job.row_roots;
  group.job.sequence_count = ROW_SEQUENCES;
  run_tile_1(&group);
}
