// What the benchmarks use of <paag.h>, for a RISC-V Linux process that is the only worker.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum paag_mode { PAAG_DEFAULT_MODE, PAAG_SIMD, PAAG_MIMD };
enum paag_scope { PAAG_PARTITION, PAAG_ROW, PAAG_COL };
enum paag_dir { PAAG_NORTH, PAAG_EAST, PAAG_SOUTH, PAAG_WEST };
typedef uint32_t paag_ticket;
typedef struct {
  void* data;
  size_t size;
} paag_buffer;
typedef struct {
  void (*entry)(void*);
  void* argument;
  int threads;
} paag_partition;

#define paag_id() 0
#define paag_row() 0
#define paag_col() 0
#define paag_thread() 0
#define paag_scope_id(scope) 0
#define paag_count() 1
#define paag_rows() 1
#define paag_cols() 1
#define paag_threads() 1
#define paag_current_mode() PAAG_MIMD

static inline void paag_barrier(void) {}
static inline void paag_parallel(void (*body)(void*), void* arg) { body(arg); }
#define paag_launch(list, count) paag_parallel((list)->entry, (list)->argument)

// It has no neighbours, and nobody to combine a value with.
#define paag_send(to, word) __builtin_trap()
#define paag_recv(from) (__builtin_trap(), 0U)
#define __paag_refuse(...) __builtin_trap()
#define PAAG_REDUCTION(type, name) \
  static inline type paag_reduce_##name(enum paag_scope scope, type value) { return value; }
PAAG_REDUCTION(int32_t, add)
PAAG_REDUCTION(int32_t, min)
PAAG_REDUCTION(uint32_t, minu)
PAAG_REDUCTION(uint32_t, maxu)
PAAG_REDUCTION(uint32_t, or)
PAAG_REDUCTION(uint32_t, xor)
PAAG_REDUCTION(float, fadd)
PAAG_REDUCTION(float, fmin)
PAAG_REDUCTION(float, fmax)

// The scratchpad is ordinary memory, and a transfer is a copy.
#define PAAG_SCRATCHPAD
paag_buffer paag_scratchpad_rest(void);
paag_ticket copy_rows(void* to, ptrdiff_t to_stride, const void* from, ptrdiff_t from_stride,
                      size_t row_bytes, size_t rows);
#define paag_dma_get_2d_unfenced copy_rows
#define paag_dma_put_2d_unfenced copy_rows
#define paag_dma_get_unfenced(to, from, bytes) copy_rows(to, 0, from, 0, bytes, 1)
#define paag_dma_put_unfenced paag_dma_get_unfenced
static inline void paag_dma_wait(paag_ticket ticket) {}
#define paag_dma_wait_unfenced paag_dma_wait

int puts(const char* text);
