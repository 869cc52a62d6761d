// Holds a tile back until the pass before its own is storing its results. Marks see to the rest.

INLINE volatile global uint *tiles_done(const Job *job) { return &job->report[get_group_id(1)].tiles_done; }

// Counting before the stores hides the time that the news takes to travel.
INLINE void count_tile(const Group *group) {
  if (get_local_id(0) == 0) atomic_inc(tiles_done(&group->job));
}

INLINE void pass_gate(const Job *job, uint earlier_tiles) {
  uint tries = 0;
  if (get_local_id(0) == 0) while (*tiles_done(job) < earlier_tiles && keep_waiting(job, &tries)) continue;
  sync_group();
}
