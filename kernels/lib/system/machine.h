// The system instructions that the library uses.
#pragma once

#include <stdint.h>

#include "kernels/abi/machine.h"

// For a special register that never changes while a worker runs.
#define READ_SPECIAL(name)                   \
  ({                                         \
    uint32_t value;                          \
    __asm__("rds %0, " #name : "=r"(value)); \
    value;                                   \
  })

static inline uintptr_t host_call(enum paag_host_call call, uintptr_t b, uintptr_t c) {
  uintptr_t result;
  __asm__ volatile("host %0, %1, %2, %3" : "=r"(result) : "r"(call), "r"(b), "r"(c) : "memory");
  return result;
}

// Zeroed memory, above all that was given before, or NULL.
static inline void* grow_heap(uint32_t bytes) {
  return (void*)host_call(PAAG_HOST_GROW_HEAP, (bytes + 7) & ~7U, 0);
}

static inline _Noreturn void abort_with(const char* message, uint32_t bytes) {
  host_call(PAAG_HOST_WRITE_ERR, (uintptr_t)message, bytes);
  host_call(PAAG_HOST_ABORT, 0, 0);
  __builtin_trap();
}
