// Points the carry hooks at one member of a batch.
//
// A member keeps its slot, but its seat, which numbers all scratch space, lasts for one flight of steps.

INLINE uint this_seat(void) { return get_group_id(1); }
INLINE global Complex *own_spectrum(const Job *job) { return job->spectrum + this_seat() * MEMBER_POINTS; }
INLINE Step own_step(const Job *job, uint index) { return job->steps[this_seat() * job->steps_per_seat + index]; }

// The launch says which step is due and where its words come from, and the member's table says the rest.
INLINE void select_member(Group *group) {
  Job *job = &group->job;
  Step step = own_step(job, job->step.record);
  step.source = job->step.source;
  step.record = this_seat() * job->steps_per_seat + job->step.record;
  step.stamp = job->step.stamp;
  job->step = step;

  global Slot *slot = job->slots + min(step.slot, SLOTS - 1u);  // A damaged table must not reach further.
  job->words = slot->words;
  job->origins = slot->origins;
  job->word_table = &slot->word_table;
  job->spectrum = own_spectrum(job);
  job->parked += this_seat() * (sizeof slot->words / sizeof(int4));
  job->mailboxes += this_seat() * (TILES * MAILBOX_SIZE);
  choose_course(group);
}
