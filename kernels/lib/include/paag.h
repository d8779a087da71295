/* What a program needs to run on the array. main runs once, on the first PE, and starts launches.
   The files in paag/ are this header's parts. */
#ifndef PAAG_H
#define PAAG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With no lines of its own, a deadlock or fault is reported at the caller's. */
#define __PAAG_INLINE static __inline__ __attribute__((__always_inline__, __nodebug__))

/* For a special register that never changes while a worker runs. */
#define __PAAG_CONSTANT(name)                 \
  __extension__({                             \
    int __value;                              \
    __asm__("rds %0, " name : "=r"(__value)); \
    __value;                                  \
  })

/* Prints the message, whose formats are for integers, and aborts. */
void __paag_refuse(const char*, ...) __attribute__((__noreturn__, __cold__));

/* A global of either type can be filled by paag-sim's --in and saved by its --out. */
typedef struct {
  uint8_t* pixels; /* rows packed */
  int width, height, channels;
} paag_image;

typedef struct {
  void* data;
  size_t size;
} paag_buffer;

#include <paag/workers.h>

/* These use the above. */
#include <paag/meetings.h>
#include <paag/messages.h>
#include <paag/scratchpad.h>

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

#undef __PAAG_CONSTANT
#undef __PAAG_INLINE

#ifdef __cplusplus
}
#endif

#endif
