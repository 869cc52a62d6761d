// What a pass needs from the hardware, in plain OpenCL C 1.2. nvidia.cl has faster twins.
// Needs: GROUP_SIZE, LANES, SCALAR_BYTES, and HAS_PASS_BITS if groups read points that others are storing.
// Gives: barriers, compiler hints, integer idioms, streaming loads and stores, messages, and sums over a team.

#define GROUP_ATTRIBUTES __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))

// In place, an item overwrites what another has loaded.
INLINE void sync_group(void) {
  if (GROUP_SIZE > 1) barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// For work with barriers. With none on both sides of the join, PoCL 3.1 sends idle items the first one's way.
#define IF_FOR_ALL_ITEMS(condition, work) \
  if (condition) work, sync_group(); \
  sync_group()

// opaque() hides a value's origin, so that what is derived from it is computed afresh instead of being kept.
// done_here() keeps a result from being put off until its use, with all its terms waiting in registers.
#if defined(__AMDGCN__) && LANES == 1
INLINE uint hidden_uint(uint x) {
  __asm volatile("" : "+v"(x));
  return x;
}

INLINE long hidden_long(long x) {
  __asm volatile("" : "+v"(x));
  return x;
}

#define opaque(x) hidden_uint(x)
#define done_here(x) hidden_long(x)
#else
#define opaque(x) (x)
#define done_here(x) (x)
#endif

// Keeps an address whole, so that constant offsets from it cost no instructions.
INLINE global void *anchored(global void *address) { return address; }

INLINE int add_if_below(int x, int amount, uint a, uint b) { return x + (a < b ? amount : 0); }
INLINE long shift_right(long x, int bits) { return x >> bits; }

INLINE long multiply_wide(int a, int b) { return (long)a * b; }
INLINE long multiply_accumulate(int a, int b, long c) { return (ulong)multiply_wide(a, b) + c; }
INLINE int rounded_high_half(long x) { return (uint)(x >> 32) + ((uint)x >> 31); }

// The low `bits` bits, from 1 to 31, as a signed number.
INLINE int signed_low_bits(int x, int bits) { return x << (32 - bits) >> (32 - bits); }

#if SCALAR_BYTES == 8
INLINE int high_half(Scalar x) { return as_int2(x).y; }
#endif

// For data that is touched once per pass.
#if HAS_PASS_BITS
#define STREAMED volatile global
#else
#define STREAMED global
#endif
INLINE Complex stream_in(const STREAMED Complex *from) { return *from; }
INLINE void stream_out(STREAMED Complex *to, Complex z) { *to = z; }

// The same for a point that the cache should not let go first, and for one that it may `keep` to the last.
INLINE Complex load_without_evicting(const global Complex *from) { return stream_in(from); }
INLINE void store_and_maybe_keep(global Complex *to, Complex z, bool keep) { stream_out(to, z); }

// Hints that only pay where they were measured.
INLINE void prefetch_line(const global Complex *line) {}
INLINE void pause(uint cycles) {}

#if defined(__clang__) && defined(__x86_64__)  // PoCL's prefetch() does nothing.
#define PREFETCH(value, locality) \
  UNROLLED(line, sizeof(Value) / 64) __builtin_prefetch((const void *)((size_t)(value) + 64 * line), 0, locality)
#else
#define PREFETCH(value, locality)
#endif
INLINE void prefetch_near(const global Value *value) { PREFETCH(value, 3); }
INLINE void prefetch_far(const global Value *value) { PREFETCH(value, 1); }

// For messages between groups, which must bypass private caches.
INLINE long poll(const global long *address) { return *(const volatile global long *)address; }
INLINE void post(global long *address, long message) { *(volatile global long *)address = message; }

INLINE void post_after_fence(global long *address, long message) {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  post(address, message);
}

INLINE long poll_before_loads(const global long *address) {
  const long message = poll(address);
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  return message;
}

INLINE void fail_if_stuck(uint polls) {}  // OpenCL C has no way to fail.

// A team is the items that can add up cheaply: here, the whole group.
INLINE bool leads_team(void) { return get_local_id(0) == 0; }

// Gives the team's leader the sum of `x`. All items must call it. `scratch` has two entries.
INLINE ulong team_sum(uint x, local uint *scratch) {
  if (GROUP_SIZE == 1) return x;
  if (leads_team()) scratch[0] = scratch[1] = 0;
  sync_group();
  atomic_add(scratch, x & 0xffff);
  atomic_add(scratch + 1, x >> 16);
  sync_group();
  return leads_team() ? scratch[0] + ((ulong)scratch[1] << 16) : 0;
}

INLINE uint team_max(uint x, local uint *scratch) {
  if (GROUP_SIZE == 1) return x;
  if (leads_team()) *scratch = 0;
  sync_group();
  atomic_max(scratch, x);
  sync_group();
  return leads_team() ? *scratch : 0;
}
