// async_work_group_copy and its kin. The compiler has each call of a __cl_group function made once
// for the whole group, between two work-item loops.

#include <paag.h>
#include <stdbool.h>

#include "kernels/abi/machine.h"
#include "kernels/opencl/events.h"

// For local memory that did not fit the scratchpad. Not inlined, so that the optimiser, which takes
// a plain pointer for a private one, cannot see its accesses.
static __attribute__((noinline, optnone)) void copy_in_memory(uint32_t to, uint32_t to_step,
                                                              uint32_t from, uint32_t from_step,
                                                              uint32_t bytes, uint32_t count) {
  for (; count != 0; --count, to += to_step, from += from_step) {
    __builtin_memcpy((void*)to, (const void*)from, bytes);
  }
}

// `count` elements of `size` bytes, which lie `stride` elements apart in global memory.
__attribute__((always_inline)) void* __cl_group_copy(uint32_t events_address, uint32_t local,
                                                     uint32_t global, uint32_t to_global,
                                                     uint32_t size, uint32_t count, uint32_t stride,
                                                     void* given_event) {
  OpenclEvents* const events = (OpenclEvents*)events_address;
  void *const near = (void*)local, *const far = (void*)global;
  const uint32_t step = stride * size;
  paag_ticket ticket = 0;
  if (__builtin_expect(local < PAAG_SCRATCHPAD_BASE, false)) {
    const uint32_t bytes = stride == 1 ? size * count : size, runs = stride == 1 ? 1 : count;
    copy_in_memory(to_global ? global : local, to_global ? step : size, to_global ? local : global,
                   to_global ? size : step, bytes, runs);
  } else if (to_global) {
    ticket = stride == 1 ? paag_dma_put(far, near, size * count)
                         : paag_dma_put_2d(far, step, near, size, size, count);
    events->wrote_memory = true;
  } else {
    ticket = stride == 1 ? paag_dma_get(near, far, size * count)
                         : paag_dma_get_2d(near, size, far, step, size, count);
  }
  uint32_t event = (uintptr_t)given_event;
  if (event == 0) event = events->last = events->last % OPENCL_EVENT_SLOTS + 1;
  events->tickets[event - 1] = ticket;
  return (void*)event;
}

__attribute__((always_inline)) void __cl_group_wait(uint32_t events_address, void* event) {
  const OpenclEvents* const events = (OpenclEvents*)events_address;
  const paag_ticket ticket = event == NULL ? 0 : events->tickets[(uintptr_t)event - 1];
  if (ticket == 0) return;
  paag_dma_wait_unfenced(ticket);
  if (events->wrote_memory) paag_acquire();
}

// A group runs on one worker, so the end of a work-item loop is all that a barrier needs.
__attribute__((always_inline)) void __cl_group_barrier(void) {}
