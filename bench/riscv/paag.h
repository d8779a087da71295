// What the benchmark kernels use of <paag.h>, for a RISC-V Linux process that is the only worker.
#pragma once

#include <stddef.h>
#include <stdint.h>

static inline int paag_id(void) { return 0; }
static inline int paag_count(void) { return 1; }
static inline void paag_barrier(void) {}
static inline void paag_parallel(void (*body)(void*), void* arg) { body(arg); }

int puts(const char* text);
