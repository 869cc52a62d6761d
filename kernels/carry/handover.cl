// On a GPU, hands each run's last carry to the next tile. The last tile's go to tile 0, one row further on.
//
// A message is a carry above a stamp. Being one 64-bit word, it needs no fence.

#define STAMP_BITS (WIDE_CARRIES ? 16 : 32)
#define STAMP_MASK ((1L << STAMP_BITS) - 1)
#define MESSAGES (MIDDLE_RADIX * MIDDLE_TASKS)
#define MAILBOX_SIZE (MESSAGES + RECEIPT_ROOM)

// Waiting tiles reuse a ring of mailboxes, which then stays in cache. Tile 0's is read last, so it has its own.
INLINE global long *mailbox_of(const Job *job, uint tile) {
  return job->mailboxes + (tile == 0 ? 0 : 1 + (tile - 1) % MAILBOX_RING) * MAILBOX_SIZE;
}

INLINE void find_mailboxes(Group *group) {}

INLINE uint stamp_of(const Job *job, uint tile) { return (job->step.stamp + tile / MAILBOX_RING) & STAMP_MASK; }

// Waiting is not something that OpenCL promises, so it is bounded. One time-out ends every wait.
INLINE bool keep_waiting(const Job *job, uint *tries) {
  volatile global uint *stalled = &job->report->stalled;
  if (++*tries == MAX_POLLS) *stalled = 1;
  return *tries % 64 != 0 || !*stalled;
}

INLINE void await_stamp(const Job *job, const global long *place, long seen, uint stamp) {
  uint tries = 0;
  while ((seen & STAMP_MASK) != stamp && keep_waiting(job, &tries)) seen = poll(place);
}

INLINE bool reuses_mailbox(const Group *group) { return MAILBOX_RING < TILES && group->tile > MAILBOX_RING; }

// Says whether the mailbox's last messages were read. Looked at early, it costs no time.
INLINE long peek_at_receipt(const Group *group) {
  return reuses_mailbox(group) ? poll(mailbox_of(&group->job, group->tile) + MESSAGES) : 0;
}

INLINE void send_carries(const Group *group, Task task, int first_run, const Carry *carries, long receipt) {
  if (WAITS && group->tile == 0 && group->stores) return;  // The first group has sent these.
  const Job *job = &group->job;
  if (reuses_mailbox(group)) {
    await_stamp(job, mailbox_of(job, group->tile) + MESSAGES, receipt, stamp_of(job, group->tile - MAILBOX_RING));
  }
  global long *mailbox = anchored(mailbox_of(job, group->tile) + task.number);
  UNROLLED(a, MIDDLE_RADIX) {
    post(mailbox + a * MIDDLE_TASKS, carries[a] * (STAMP_MASK + 1) | stamp_of(job, group->tile));
  }
}

// Replaces the carries that a task's runs have sent with those that they receive, if those are `due`.
INLINE void receive_carries(const Group *group, Task task, int first_run, Carry *carries, bool due) {
  UNROLLED(a, MIDDLE_RADIX) carries[a] = 0;
  if (!due) return;
  const Job *job = &group->job;
  const bool wraps_around = group->tile == 0, from_previous_run = wraps_around && task.offset == 0;
  const uint sender = wraps_around ? TILES - 1 : group->tile - 1;
  const global long *mailbox = mailbox_of(job, sender) +
                               (wraps_around ? job->origins[task.number].task_above : task.number) -
                               (from_previous_run ? MIDDLE_TASKS : 0);
  long messages[MIDDLE_RADIX];
  uint tries = 0, stale;
  do {
    stale = 0;
    UNROLLED(a, MIDDLE_RADIX) {
      messages[a] = poll(mailbox + (a == 0 && from_previous_run ? MESSAGES : a * MIDDLE_TASKS));
      stale |= (uint)messages[a] ^ stamp_of(job, sender);
    }
  } while (WAITS && (stale & STAMP_MASK) && keep_waiting(job, &tries));
  UNROLLED(a, MIDDLE_RADIX) carries[a] = messages[a] >> STAMP_BITS;

  // Tile 0 is about to be overwritten, so the group that only sends its carries must have read it.
  if (WAITS && wraps_around) await_stamp(job, mailbox_of(job, 0) + task.number, ~stamp_of(job, 0), stamp_of(job, 0));
}

// Frees the mailbox that this tile has read. Without the fence, an H100 now and then lets the old
// messages land on top of the new ones. A fence is slow, so one item goes through it for the group.
INLINE void send_receipt(const Group *group) {
  const uint sender = group->tile - 1;
  if (get_local_id(0) != 0 || group->tile < 2 || sender + MAILBOX_RING >= TILES) return;
  post_after_fence(mailbox_of(&group->job, sender) + MESSAGES, stamp_of(&group->job, sender));
}
