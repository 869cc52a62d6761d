// Which sequences a group's tile holds.

INLINE uint sequence_of(const Group *group, int lane, int sequence) {
  return (group->tile * LANES + lane) * SEQUENCES + sequence;
}

INLINE bool exists(const Group *group, uint sequence) {
  return !PARTIAL_TILE || sequence < group->job.sequence_count;
}

// The spare places of the last tile read the last sequence again, and store nothing.
INLINE uint readable_sequence(const Group *group, int lane, int sequence) {
  const uint wanted = sequence_of(group, lane, sequence);
  return exists(group, wanted) ? wanted : group->job.sequence_count - 1;
}

// Work that fits between a tile's first loads and their use. The builder defines it after the stages.
INLINE void while_loading(const Group *group);
