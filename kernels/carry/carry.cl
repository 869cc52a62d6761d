// The middle of the column pass: unweight, round, carry, check, and weight again.
// Needs: the digits, a handover, storage.cl; WAITS, MULTIPLIES, TILES, LANES, MIDDLE_RADIX.
// Gives: begin_carrying(), subtracts(), carry_words().
//
// A tile needs the carries of the tile before it. If it WAITS for them, one launch does it all: group 0 only
// sends, and an extra last group does tile 0 again with the carries that wrap around. Otherwise the first tile of
// each stripe defers its words, and is finished later.

// The first words of each run, which a carry on its way may change. The others are finished while it travels.
INLINE int late_words(const Words *words) { return WAITS ? min(absorbing_words(words->may_multiply) + 1, RUN) : RUN; }

INLINE enum WordPlace source_of(const Group *group) { return WAITS ? TRANSFORM : group->context.source; }

INLINE enum WordPlace sink_of(const Group *group) {
  if (WAITS) return TRANSFORM;
  return source_of(group) == TRANSFORM && group->starts_stripe ? DEFERRED : group->context.step.sink;
}

INLINE void begin_carrying(Group *group) {
  group->loads = source_of(group) == TRANSFORM;
  group->stores = WAITS ? group->tile != 0 : sink_of(group) == TRANSFORM;
  if (WAITS && group->tile == TILES) group->tile = 0;
  find_mailboxes(group);
  remember_tile(group);
}

INLINE bool subtracts(const Group *group, Task task) {
  const Step *step = &group->context.step;
  return step->subtrahend_tile / LANES == group->tile && step->subtrahend_task == task.number;
}

INLINE void subtract_constant(const Step *step, Value *v) {
  Reals amount;
  UNROLLED(lane, LANES) amount.lane[lane] = lane == step->subtrahend_tile % LANES ? step->operand : (Scalar)0;
  // A test on the index itself would turn into an indexed store, and v would leave the registers.
  const uint word_bit = opaque(1u << step->subtrahend_word);
  UNROLLED(i, WORDS) {
    if ((word_bit >> i & 1) == 0) continue;
    Value *pair = v + value_of_word(i);
    *pair = minus(*pair, i % 2 ? (Value)((Real)0, amount.all) : (Value)(amount.all, (Real)0));
  }
}

// Counts and weights words `from` to `to` of each run.
INLINE void finish_words(Words *words, int first_run, int from, int to, Value *v, enum WordPlace sink) {
  FORGET(words->table);
  FOR_RUNS(a, first_run) UNROLLED(j, RUN) {
    if (j < from || j >= to) continue;
    if (sink != DEFERRED) count_digit(words, a * RUN + j);
    if (sink == TRANSFORM) set_word_in(v, a * RUN + j, weighted_digit(words, a * RUN + j));
  }
}

// The widths and weights are computed afresh on both sides of the wait, or they would all stay in registers.
INLINE void take_carries(Words *words, const Group *group, Task task, int first_run, Carry *carries, Value *v,
                         enum WordPlace sink) {
  words->start.phase = opaque(words->start.phase);
  if (WAITS) finish_words(words, first_run, late_words(words), RUN, v, sink);
  receive_carries(group, task, first_run, carries, sink != DEFERRED);
  words->start.phase = opaque(words->start.phase);
  FORGET(words->table);
  absorb(words, first_run, carries);
}

INLINE void carry_runs(Group *group, Task task, Value *v, bool may_multiply) {
  Context *context = &group->context;
  const enum WordPlace source = task.is_routine ? TRANSFORM : source_of(group);
  const enum WordPlace sink = task.is_routine ? TRANSFORM : sink_of(group);
  Words words = {TABLE_OF(*context), locate_words(group, task), may_multiply};

  if (source != TRANSFORM) read_words(&words, group, task, source);
  if (source == TRANSFORM && !task.is_routine && subtracts(group, task)) subtract_constant(&context->step, v);
  const long seen = source == TRANSFORM ? peek_at_mailbox(group) : 0;

  UNROLLED(lap, (MIDDLE_RADIX + RUNS_AT_ONCE - 1) / RUNS_AT_ONCE) {
    const int first_run = lap * RUNS_AT_ONCE;
    Carry carries[MIDDLE_RADIX] = {0};
    if (source == TRANSFORM) {
      round_runs(&words, first_run, v, may_multiply ? context->step.multiplier : 1, carries, &context->roundoff);
      send_carries(group, task, first_run, carries, seen);
    }
    if (WAITS && !group->stores) return;
    if (source != REGISTER) take_carries(&words, group, task, first_run, carries, v, sink);
    finish_words(&words, first_run, 0, late_words(&words), v, sink);
  }
  context->carry_sum += carry_checksum(&words);
  context->digit_sum += digit_checksum(&words);
  if (sink != TRANSFORM) write_words(&words, group, task, sink);
}

// A multiplier's larger carries cost a GPU many instructions, so the steps between get code of their own.
INLINE void carry_words(Group *group, Task task, Value *v, const Value *twiddles) {
  if (MULTIPLIES && (LANES > 1 || group->context.step.multiplier != 1)) {
    carry_runs(group, task, v, true);
  } else {
    carry_runs(group, task, v, false);
  }
}
