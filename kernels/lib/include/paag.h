/* What a program needs to run on the array: launches, its place, channels and measurement.
   main runs once, on the first PE. Outside a launch, the counts are those that a launch has. */
#ifndef PAAG_H
#define PAAG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A global of either type can be filled by paag-sim's --in and saved by its --out. */
typedef struct {
  uint8_t* pixels; /* rows packed */
  int width, height, channels;
} paag_image;

typedef struct {
  void* data;
  size_t size;
} paag_buffer;

enum paag_dir { PAAG_NORTH, PAAG_EAST, PAAG_SOUTH, PAAG_WEST };

/* A launch: runs body(arg) on every PE, and returns when all have ended. Workers see what main
   stored before, and main sees afterwards what they stored. Only serial code may launch. */
void paag_parallel(void (*body)(void*), void* arg);

/* The compiler turns each of these into an operand or an instruction. */
void __paag_send_north(uint32_t), __paag_send_east(uint32_t);
void __paag_send_south(uint32_t), __paag_send_west(uint32_t);
uint32_t __paag_recv_north(void), __paag_recv_east(void);
uint32_t __paag_recv_south(void), __paag_recv_west(void);
void __paag_barrier(void) __attribute__((__convergent__));

/* With no lines of its own, a deadlock or fault is reported at the caller's. */
#define __PAAG_INLINE static __inline__ __attribute__((__always_inline__, __nodebug__))

#define __PAAG_READ_CONSTANT(name)          \
  int __value;                              \
  __asm__("rds %0, " name : "=r"(__value)); \
  return __value

/* This worker (PEs row by row, then threads), and how many there are. */
__PAAG_INLINE int paag_id(void) { __PAAG_READ_CONSTANT("id"); }
__PAAG_INLINE int paag_count(void) { __PAAG_READ_CONSTANT("count"); }

/* This PE's place, and the array's shape. */
__PAAG_INLINE int paag_row(void) { __PAAG_READ_CONSTANT("row"); }
__PAAG_INLINE int paag_col(void) { __PAAG_READ_CONSTANT("col"); }
__PAAG_INLINE int paag_rows(void) { __PAAG_READ_CONSTANT("rows"); }
__PAAG_INLINE int paag_cols(void) { __PAAG_READ_CONSTANT("cols"); }

/* Waits for every worker of the launch. Each then sees what all stored before it. */
__PAAG_INLINE __attribute__((__convergent__)) void paag_barrier(void) { __paag_barrier(); }

/* Blocks while the channel is full. It orders no memory. */
__PAAG_INLINE void paag_send(enum paag_dir __to, uint32_t __word) {
  if (__to == PAAG_NORTH) {
    __paag_send_north(__word);
  } else if (__to == PAAG_EAST) {
    __paag_send_east(__word);
  } else if (__to == PAAG_SOUTH) {
    __paag_send_south(__word);
  } else if (__to == PAAG_WEST) {
    __paag_send_west(__word);
  } else {
    __builtin_trap();
  }
}

/* Blocks while the channel is empty. */
__PAAG_INLINE uint32_t paag_recv(enum paag_dir __from) {
  if (__from == PAAG_NORTH) return __paag_recv_north();
  if (__from == PAAG_EAST) return __paag_recv_east();
  if (__from == PAAG_SOUTH) return __paag_recv_south();
  if (__from == PAAG_WEST) return __paag_recv_west();
  __builtin_trap();
}

/* The machine's cycle count, the same for all PEs. */
__PAAG_INLINE uint64_t paag_cycles(void) {
  uint32_t __high, __low, __again;
  do {
    __asm__ __volatile__("rds %0, cycle_high\n\trds %1, cycle\n\trds %2, cycle_high"
                         : "=r"(__high), "=r"(__low), "=r"(__again)
                         :
                         : "memory");
  } while (__high != __again);
  return (uint64_t)__high << 32 | __low;
}

/* What lies between these has counters of its own in --stats. Regions nest. */
__PAAG_INLINE void paag_region_begin(const char* __name) {
  __asm__ __volatile__("mark %0" : : "r"(__name) : "memory");
}

__PAAG_INLINE void paag_region_end(void) { __asm__ __volatile__("mark zero" : : : "memory"); }

#undef __PAAG_READ_CONSTANT
#undef __PAAG_INLINE

#ifdef __cplusplus
}
#endif

#endif
