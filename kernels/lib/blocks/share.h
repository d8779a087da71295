/* Ways to divide work among the workers of a launch. */
#pragma once

#include <paag.h>
#include <stdlib.h>

#define INLINE static inline __attribute__((always_inline, unused))
#define SHARED static __attribute__((noinline, unused))
#define UNROLLED _Pragma("unroll")

/* Fits any array: 64x64 PEs of 8 threads. */
#define MOST_WORKERS (64 * 64 * 8)

typedef struct {
  int begin, end;
} Range;

INLINE int min_of(int a, int b) { return a < b ? a : b; }
INLINE int max_of(int a, int b) { return a > b ? a : b; }
INLINE int divide_up(int a, int b) { return (a + b - 1) / b; }

/* Part `part` of `parts`, of `count` things. The parts differ by one thing at most. */
INLINE Range part_of(int count, int part, int parts) {
  const int each = count / parts, rest = count - each * parts;
  const int begin = each * part + min_of(part, rest);
  return (Range){begin, begin + each + (part < rest)};
}

/* This worker's part. Runs suit SIMD too: each lane has its own cache, and all miss together. */
INLINE Range share_of(int count) { return part_of(count, paag_id(), paag_count()); }

/* The same, but each part starts at a multiple of `step`, such as a cache line's elements. */
INLINE Range share_in_steps(int count, int step) {
  const Range steps = share_of(divide_up(count, step));
  return (Range){min_of(steps.begin * step, count), min_of(steps.end * step, count)};
}

/* A loop over this worker's share. */
#define FOR_SHARE(i, count) \
  for (int i = share_of(count).begin, i##_end = share_of(count).end; i < i##_end; ++i)

/* For things of uneven cost: takes the next `batch` of `count`, or gives 0 if none is left.
   `*taken` is shared, and starts at 0. */
INLINE int take_work(int* taken, int batch, int count, Range* range) {
  range->begin = __atomic_fetch_add(taken, batch, __ATOMIC_RELAXED);
  range->end = min_of(range->begin + batch, count);
  return range->begin < count;
}

/* In SIMD, lanes that part for longer than simd.slice may go on taking turns, and never meet.
   This joins them. Every worker of the row must make the same call. */
INLINE void rejoin_lanes(void) {
  if (paag_current_mode() == PAAG_SIMD) paag_reduce_or(PAAG_ROW, 0);
}

/* paag_parallel for a body that needs its PE's channels or whole scratchpad, whatever --threads
   says. */
INLINE void launch_on_each_pe(void (*body)(void*), void* argument) {
  const paag_partition all = {.entry = body, .argument = argument, .threads = 1};
  paag_launch(&all, 1);
}

/* This worker's part of the free scratchpad, which a PE's threads share. A multiple of 8 bytes. */
INLINE paag_buffer scratchpad_share(void) {
  const paag_buffer rest = paag_scratchpad_rest();
  const size_t size = rest.size / paag_threads() & ~(size_t)7;
  return (paag_buffer){(char*)rest.data + size * paag_thread(), size};
}

INLINE void refuse_small_scratchpad(void) {
  __paag_refuse("the scratchpad is too small for this program; raise pe.scratchpad_kib\n");
}

/* In serial code: memory that starts at a multiple of 64 bytes, for good. It is not cleared. */
SHARED void* allocate(size_t count, size_t size) {
  char* block = count <= INT32_MAX / size ? malloc(count * size + 63) : NULL;
  if (block == NULL) __paag_refuse("the heap is full; raise memory.heap_mib\n");
  return block + (-(uintptr_t)block & 63);
}
