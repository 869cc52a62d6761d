// The hooks of the column pass between two squarings: unweight, round, carry, check and weight again.
//
// A tile needs the carries of the tile before it. If groups may wait (WAITS), one launch does it all:
// group 0 only sends, and an extra last group does tile 0 again with the carries that wrap around.
// Otherwise the first tile of each stripe parks its words, and a second launch finishes those tiles.

INLINE enum Station source_of(const Group *group) { return WAITS ? TRANSFORM : group->job.step.source; }

INLINE enum Station sink_of(const Group *group) {
  if (WAITS) return TRANSFORM;
  return source_of(group) == TRANSFORM && group->starts_stripe ? PARKED : group->job.step.sink;
}

INLINE void choose_course(Group *group) {
  group->loads = source_of(group) == TRANSFORM;
  group->stores = WAITS ? group->tile != 0 : sink_of(group) == TRANSFORM;
  if (WAITS && group->tile == TILES) group->tile = 0;
  group->job.carry_sum = group->job.digit_sum = 0;
  group->job.roundoff = 0;
  find_mailboxes(group);
  remember_tile(group);
}

// On a GPU each tile is a stripe, unless the kernel function says otherwise.
INLINE uint stripe_of(const Group *group) { return group->tile / max(group->job.stripe_pitch, 1u); }

// A register holds words row by row. Parked words lie in the order that tasks meet them.
INLINE global int4 *stored_run(const Group *group, Task task, enum Station station, int a, int lane) {
  const uint row = task.offset + a * (LENGTH / MIDDLE_RADIX);
  const uint parked = (stripe_of(group) * MIDDLE_RADIX + a) * MIDDLE_TASKS + task.number;
  return station == REGISTER ? group->job.words + ((row * TILES + group->tile) * LANES + lane) * (RUN / 4)
                             : group->job.parked + (parked * LANES + lane) * (RUN / 4);
}

INLINE void read_words(Words *words, const Group *group, Task task) {
  UNROLLED(quad, WORDS / 4) {
    Ints x, y, z, w;
    UNROLLED(lane, LANES) {
      const int4 four = stored_run(group, task, source_of(group), 4 * quad / RUN, lane)[quad % (RUN / 4)];
      x.lane[lane] = four.x, y.lane[lane] = four.y, z.lane[lane] = four.z, w.lane[lane] = four.w;
    }
    const Int digits[] = {x.all, y.all, z.all, w.all};
    UNROLLED(i, 4) set_digit(words, 4 * quad + i, digits[i]);
  }
}

INLINE void write_words(const Words *words, const Group *group, Task task) {
  UNROLLED(quad, WORDS / 4) {
    const Ints x = {digit_of(words, 4 * quad)}, y = {digit_of(words, 4 * quad + 1)},
               z = {digit_of(words, 4 * quad + 2)}, w = {digit_of(words, 4 * quad + 3)};
    UNROLLED(lane, LANES) {
      stored_run(group, task, sink_of(group), 4 * quad / RUN, lane)[quad % (RUN / 4)] =
          (int4)(x.lane[lane], y.lane[lane], z.lane[lane], w.lane[lane]);
    }
  }
}

INLINE bool subtracts(const Group *group, Task task) {
  return group->job.step.subtrahend_tile / LANES == group->tile && group->job.step.subtrahend_task == task.number;
}

INLINE void subtract_constant(const Group *group, Task task, Value *v) {
  const Step *step = &group->job.step;
  Reals amount;
  UNROLLED(lane, LANES) amount.lane[lane] = lane == step->subtrahend_tile % LANES ? step->subtrahend : 0;
  // A test on the index itself would turn into an indexed store, and v would leave the registers.
  const uint word_bit = opaque(1u << step->subtrahend_word);
  UNROLLED(i, WORDS) {
    if ((word_bit >> i & 1) == 0) continue;
    v[value_of_word(i)] -= i % 2 ? (Value)((Real)0, amount.all) : (Value)(amount.all, (Real)0);
  }
}

// Counts and weights words `from` to `to` of each run.
INLINE void finish_words(Words *words, int first_run, int from, int to, Value *v, enum Station sink) {
  FORGET(words->table);
  FOR_RUNS(a, first_run) UNROLLED(j, RUN) {
    if (j < from || j >= to) continue;
    if (sink != PARKED) count_digit(words, a * RUN + j);
    if (sink == TRANSFORM) set_word_in(v, a * RUN + j, weighted_digit(words, a * RUN + j));
  }
}

INLINE void carry_words(Group *group, Task task, Value *v, const Value *twiddles) {
  const enum Station source = task.is_routine ? TRANSFORM : source_of(group);
  const enum Station sink = task.is_routine ? TRANSFORM : sink_of(group);
  // Words that no carry reaches can be finished while the carries travel.
  const int late_words = WAITS ? min(ABSORBING_WORDS + 1, RUN) : RUN;
  Words words = {TABLE_OF(group->job), locate_words(group, task)};

  if (source != TRANSFORM) read_words(&words, group, task);
  if (source == TRANSFORM && !task.is_routine && subtracts(group, task)) subtract_constant(group, task, v);
  const long receipt = source == TRANSFORM ? peek_at_receipt(group) : 0;

  UNROLLED(lap, (MIDDLE_RADIX + RUNS_AT_ONCE - 1) / RUNS_AT_ONCE) {
    const int first = lap * RUNS_AT_ONCE;
    Carry carries[MIDDLE_RADIX] = {0};
    if (source == TRANSFORM) {
      round_runs(&words, first, v, carries, &group->job.roundoff);
      send_carries(group, task, first, carries, receipt);
    }
    if (WAITS && !group->stores) return;
    if (source != REGISTER) {
      words.start.phase = opaque(words.start.phase);
      if (WAITS) finish_words(&words, first, late_words, RUN, v, sink);
      receive_carries(group, task, first, carries, sink != PARKED);
      words.start.phase = opaque(words.start.phase);
      FORGET(words.table);
      absorb(&words, first, carries);
    }
    finish_words(&words, first, 0, late_words, v, sink);
  }
  group->job.carry_sum += carry_checksum(&words);
  group->job.digit_sum += digit_checksum(&words);
  if (sink != TRANSFORM) write_words(&words, group, task);
}

// The team's sum of shares, modulo 2^31 - 1.
INLINE uint team_checksum(long share, local uint *scratch) {
  const ulong positive = share + (CHECK_MODULUS << 24);
  const ulong total = team_sum((positive & CHECK_MODULUS) + (positive >> 31), scratch);
  const uint folded = (total & CHECK_MODULUS) + (total >> 31);
  return min(folded, folded - (uint)CHECK_MODULUS);
}

INLINE void report_checks(const Group *group) {
  const Job *job = &group->job;
  const uint carries = team_checksum(total_of(job->carry_sum), group->scratch);
  const uint digits = team_checksum(total_of(job->digit_sum), group->scratch);
  const uint roundoff = team_max(high_bits_of(job->roundoff), group->scratch);
  if (!leads_team()) return;
  const uint page = job->step.record / RECORDS_PER_PAGE * RECORD_COPIES + group->tile % RECORD_COPIES;
  global Record *record = job->report + page * RECORDS_PER_PAGE + job->step.record % RECORDS_PER_PAGE;
  atomic_add(&record->carries[0], carries & 0xffff);
  atomic_add(&record->carries[1], carries >> 16);
  atomic_add(&record->digits[0], digits & 0xffff);
  atomic_add(&record->digits[1], digits >> 16);
  atomic_max(&record->roundoff, roundoff);
}
