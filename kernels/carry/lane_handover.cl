// On a CPU, hands each run's last carry to the next lane, and the last lane's to the next tile. The last
// tile's go to tile 0, one row further on.

#define MAILBOX_SIZE (MIDDLE_RADIX * MIDDLE_TASKS)

#if LANES == 8
#define LAST_LANE(x) (x).s7
#define OTHER_LANES(x) (x).s0, (x).s1, (x).s2, (x).s3, (x).s4, (x).s5, (x).s6
#else
#define LAST_LANE(x) (x).s3
#define OTHER_LANES(x) (x).s0, (x).s1, (x).s2
#endif

// The tiles of a stripe take turns with two mailboxes, which then stay in cache.
INLINE global long *mailbox_of(const Job *job, uint tile) {
  const uint stripe = tile / job->stripe_pitch, along = tile % job->stripe_pitch;
  return job->mailboxes + (stripe * min(job->stripe_pitch, 2u) + along % 2) * MAILBOX_SIZE;
}

INLINE void find_mailboxes(Group *group) {
  group->job.outbox = mailbox_of(&group->job, group->tile);
  group->job.inbox = mailbox_of(&group->job, (group->tile + TILES - 1) % TILES);
}

INLINE long received_carry(const Group *group, Task task, int run) {
  const global long *inbox = group->job.inbox;
  if (task.is_routine || group->tile != 0) return inbox[task.number * MIDDLE_RADIX + run];
  const int run_above = task.offset != 0 ? run : (run + MIDDLE_RADIX - 1) % MIDDLE_RADIX;
  return inbox[group->job.origins[task.number].task_above * MIDDLE_RADIX + run_above];
}

INLINE long peek_at_receipt(const Group *group) { return 0; }

INLINE void send_carries(const Group *group, Task task, int first_run, const Carry *carries, long receipt) {
  FOR_RUNS(a, first_run) group->job.outbox[task.number * MIDDLE_RADIX + a] = LAST_LANE(carries[a]);
}

INLINE void receive_carries(const Group *group, Task task, int first_run, Carry *carries, bool due) {
  FOR_RUNS(a, first_run) carries[a] = (Carry)(due ? received_carry(group, task, a) : 0, OTHER_LANES(carries[a]));
}
