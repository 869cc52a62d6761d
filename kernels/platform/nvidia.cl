// The twins of portable.cl in inline PTX, for compute capability 7.0 and later.
// Needs: COMPUTE_CAPABILITY, SCALAR_BYTES, HAS_PASS_BITS, and CACHE_POLICIES if accesses are to say what the cache should keep.
// Gives: what portable.cl gives, and sync_warp().

#ifndef __NV_CL_C_VERSION
#error "Other drivers for these GPUs may fail on the PTX only once a kernel is launched."
#endif

// reqd_work_group_size would cancel the cap on registers.
#define GROUP_ATTRIBUTES

INLINE void sync_group(void) { barrier(CLK_LOCAL_MEM_FENCE); }
INLINE void sync_warp(void) { __asm volatile("bar.warp.sync 0xffffffff;" ::: "memory"); }

#define IF_FOR_ALL_ITEMS(condition, work) if (condition) work

INLINE uint opaque(uint x) {
  __asm volatile("" : "+r"(x));
  return x;
}

INLINE long done_here(long x) {
  __asm volatile("" : "+l"(x));
  return x;
}

INLINE global void *anchored(global void *address) {
  __asm("" : "+l"(address));
  return address;
}

// Each of these is one or two instructions, which the compiler does not find by itself.
INLINE long multiply_wide(int a, int b) {
  long product;
  __asm("mul.wide.s32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
}

// ptxas makes one instruction of these two, whereas it splits a chain of mad.wide into products and sums.
INLINE long multiply_accumulate(int a, int b, long c) {
  __asm("{ .reg .b32 low, high; mov.b64 {low, high}, %0; mad.lo.cc.s32 low, %1, %2, low;"
        "madc.hi.s32 high, %1, %2, high; mov.b64 %0, {low, high}; }" : "+l"(c) : "r"(a), "r"(b));
  return c;
}

INLINE int rounded_high_half(long x) {
  int high;
  __asm("{ .reg .b32 low; mov.b64 {low, %0}, %1; shr.u32 low, low, 31; add.s32 %0, %0, low; }" : "=r"(high) : "l"(x));
  return high;
}

INLINE int add_if_below(int x, int amount, uint a, uint b) {
  __asm("{ .reg .pred p; setp.lt.u32 p, %2, %3; @p add.s32 %0, %0, %1; }" : "+r"(x) : "r"(amount), "r"(a), "r"(b));
  return x;
}

#if SCALAR_BYTES == 8
// Volatile, or the compiler keeps a copy of the half.
INLINE int high_half(Scalar x) {
  int high;
  __asm volatile("{ .reg .b32 low; mov.b64 {low, %0}, %1; }" : "=r"(high) : "l"(as_long(x)));
  return high;
}
#endif

INLINE long shift_right(long x, int bits) {
  __asm("shr.s64 %0, %0, %1;" : "+l"(x) : "r"(bits));
  return x;
}

INLINE int signed_low_bits(int x, int bits) {
  __asm("szext.clamp.s32 %0, %0, %1;" : "+r"(x) : "r"(bits));
  return x;
}

#if SCALAR_BYTES == 8
#define PTX_TYPE long
#define PTX_SCALAR "b64"
#define PTX_REGISTER "l"
#else
#define PTX_TYPE float
#define PTX_SCALAR "f32"
#define PTX_REGISTER "f"
#endif

#if HAS_PASS_BITS
#define PTX_STREAM ".relaxed.gpu.global.L1::no_allocate"
#else
#define PTX_STREAM ".global.L1::no_allocate"
#endif

// A policy says when a line is to leave the second cache. All accesses name one or none does, since naming
// only some forfeits most of the gain.
#if CACHE_POLICIES
#define PTX_HINT ".L2::cache_hint"
#define PTX_POLICY ", %3"
#define CREATE_POLICY(name) __asm("createpolicy.fractional.L2::" name ".b64 %0;" : "=l"(policy))
#else
#define PTX_HINT ""
#define PTX_POLICY ""
#define CREATE_POLICY(name) policy = 0
#endif

#define RETURN_POLICY(name) ulong policy; CREATE_POLICY(name); return policy
INLINE ulong evict_first(void) { RETURN_POLICY("evict_first"); }
INLINE ulong evict_unchanged(void) { RETURN_POLICY("evict_unchanged"); }
INLINE ulong evict_last(void) { RETURN_POLICY("evict_last"); }

INLINE Complex load_with_policy(const global Complex *from, ulong policy) {
  PTX_TYPE x, y;
  __asm volatile("ld" PTX_STREAM PTX_HINT ".v2." PTX_SCALAR " {%0, %1}, [%2]" PTX_POLICY ";"
                 : "=" PTX_REGISTER(x), "=" PTX_REGISTER(y) : "l"(from), "l"(policy));
  return AS_COMPLEX((JOIN(PTX_TYPE, 2))(x, y));
}

INLINE void store_and_maybe_keep(global Complex *to, Complex z, bool keep) {
  const PTX_TYPE x = JOIN(as_, PTX_TYPE)(z.lo), y = JOIN(as_, PTX_TYPE)(z.hi);
  __asm volatile("st" PTX_STREAM PTX_HINT ".v2." PTX_SCALAR " [%0], {%1, %2}" PTX_POLICY ";"
                 ::"l"(to), PTX_REGISTER(x), PTX_REGISTER(y), "l"(keep ? evict_last() : evict_first()));
}

INLINE Complex stream_in(const global Complex *from) { return load_with_policy(from, evict_first()); }
INLINE Complex load_without_evicting(const global Complex *from) { return load_with_policy(from, evict_unchanged()); }
INLINE void stream_out(global Complex *to, Complex z) { store_and_maybe_keep(to, z, false); }

INLINE void prefetch_line(const global Complex *line) {
  __asm volatile("prefetch.global.L2 [%0];" ::"l"(line));
}

INLINE void pause(uint cycles) {
  uint start, now;
  __asm volatile("mov.u32 %0, %%clock;" : "=r"(start));
  do {
    __asm volatile("nanosleep.u32 64;");
    __asm volatile("mov.u32 %0, %%clock;" : "=r"(now));
  } while (now - start < cycles);
}

INLINE long poll(const global long *address) {
  long message;
  __asm volatile("ld.relaxed.gpu.global.s64 %0, [%1];" : "=l"(message) : "l"(address));
  return message;
}

INLINE void post(global long *address, long message) {
  __asm volatile("st.relaxed.gpu.global.s64 [%0], %1;" ::"l"(address), "l"(message));
}

INLINE void post_after_fence(global long *address, long message) {
  __asm volatile("st.release.gpu.global.s64 [%0], %1;" ::"l"(address), "l"(message));
}

INLINE long poll_before_loads(const global long *address) {
  long message;
  __asm volatile("ld.acquire.gpu.global.s64 %0, [%1];" : "=l"(message) : "l"(address) : "memory");
  return message;
}

// After about half a minute of polls, an error is better than a hang.
INLINE void fail_if_stuck(uint polls) {
  if (polls == 1u << 26) __asm volatile("trap;");
}

// A team is a warp.
INLINE bool leads_team(void) { return get_local_id(0) % 32 == 0; }

#if COMPUTE_CAPABILITY >= 80
#define REDUCE(operation, x) __asm volatile("redux.sync." operation ".u32 %0, %0, 0xffffffff;" : "+r"(x))
#else
#define REDUCE(operation, x) \
  UNROLLED(bit, 5) __asm volatile("{ .reg .b32 other; shfl.sync.bfly.b32 other, %0, %1, 31, 0xffffffff;" \
                                  operation ".u32 %0, %0, other; }" : "+r"(x) : "r"(1 << bit))
#endif

INLINE ulong team_sum(uint x, local uint *scratch) {
  uint low = x & 0xffff, high = x >> 16;
  REDUCE("add", low);
  REDUCE("add", high);
  return low + ((ulong)high << 16);
}

INLINE uint team_max(uint x, local uint *scratch) {
  REDUCE("max", x);
  return x;
}
