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
  group->job.carry_sum = group->job.digit_sum = group->job.roundoff = 0;
}

// A register holds words row by row. Parked words lie in the order that tasks meet them.
INLINE global int4 *stored_run(const Group *group, Task task, enum Station station, int a, int lane) {
  const uint row = task.offset + a * (LENGTH / MIDDLE_RADIX);
  const uint parked = (group->tile / group->job.stripe_pitch * MIDDLE_RADIX + a) * MIDDLE_TASKS + task.number;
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
    Int *digit = words->digit + 4 * quad;
    digit[0] = x.all, digit[1] = y.all, digit[2] = z.all, digit[3] = w.all;
  }
}

INLINE void write_words(const Words *words, const Group *group, Task task) {
  UNROLLED(quad, WORDS / 4) {
    const Int *digit = words->digit + 4 * quad;
    const Ints x = {digit[0]}, y = {digit[1]}, z = {digit[2]}, w = {digit[3]};
    UNROLLED(lane, LANES) {
      stored_run(group, task, sink_of(group), 4 * quad / RUN, lane)[quad % (RUN / 4)] =
          (int4)(x.lane[lane], y.lane[lane], z.lane[lane], w.lane[lane]);
    }
  }
}

// Word i is the real or the imaginary part of this value.
INLINE int value_of_word(int i) { return i % RUN / 2 * MIDDLE_RADIX + i / RUN; }

INLINE void subtract_constant(const Group *group, Task task, Value *v) {
  const Step *step = &group->job.step;
  if (step->subtrahend_tile / LANES != group->tile || step->subtrahend_task != task.number) return;
  Reals amount;
  UNROLLED(lane, LANES) amount.lane[lane] = lane == step->subtrahend_tile % LANES ? step->subtrahend : 0;
  UNROLLED(i, WORDS) {
    if (i != step->subtrahend_word) continue;
    v[value_of_word(i)] -= i % 2 ? (Value)((Real)0, amount.all) : (Value)(amount.all, (Real)0);
  }
}

// Turns the transform's output into digits, and leaves each run's last carry in `carries`.
INLINE void round_runs(Words *words, Group *group, const Value *v, Carry *carries) {
  Reals worst = {0};
  UNROLLED(i, WORDS) {
    const Value pair = v[value_of_word(i)];
    Carry *carry = carries + i / RUN;
    if (i % RUN != 0) count_carry(words, i, *carry);
    *carry = keep_digit(words, i, unweight_and_round(words, i, i % 2 ? pair.hi : pair.lo, &worst.all) + WIDEN(*carry));
  }
  UNROLLED(lane, LANES) group->job.roundoff = max(group->job.roundoff, as_uint2(worst.lane[lane]).y);
}

INLINE void carry_words(Group *group, Task task, Value *v, const Value *twiddles) {
  const enum Station source = source_of(group), sink = sink_of(group);
  Words words;
  locate_words(&words, group, task);

  Carry sent[MIDDLE_RADIX] = {0};
  if (source == TRANSFORM) {
    subtract_constant(group, task, v);
    const long receipt = peek_at_receipt(group, task);
    round_runs(&words, group, v, sent);
    if (!WAITS || get_group_id(0) != TILES) send_carries(group, task, sent, receipt);
    if (WAITS && !group->stores) return;
  } else {
    read_words(&words, group, task);
  }

  if (source != REGISTER) {
    LaneCarry received[MIDDLE_RADIX] = {0};
    if (sink != PARKED) receive_carries(group, task, received);
    words.phase = opaque(words.phase);
    UNROLLED(a, MIDDLE_RADIX) absorb(&words, a * RUN, shift_lanes(received[a], sent[a]));
    group->job.carry_sum += carry_checksum(&words);
  }

  if (sink != PARKED) group->job.digit_sum += digit_checksum(&words);
  if (sink == TRANSFORM) {
    UNROLLED(pair, WORDS / 2) {
      v[value_of_word(2 * pair)] = (Value)(weighted_digit(&words, 2 * pair), weighted_digit(&words, 2 * pair + 1));
    }
  } else {
    write_words(&words, group, task);
  }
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
  const uint carries = team_checksum(job->carry_sum, group->scratch);
  const uint digits = team_checksum(job->digit_sum, group->scratch);
  const uint roundoff = team_max(job->roundoff, group->scratch);
  if (!leads_team()) return;
  global Record *record = job->report + job->step.record * RECORD_COPIES + group->tile % RECORD_COPIES;
  atomic_add(&record->carries[0], carries & 0xffff);
  atomic_add(&record->carries[1], carries >> 16);
  atomic_add(&record->digits[0], digits & 0xffff);
  atomic_add(&record->digits[1], digits >> 16);
  atomic_max(&record->roundoff, roundoff);
}

INLINE void finish_carrying(const Group *group) {
  send_receipts(group);
  report_checks(group);
}
