/* A part of <paag.h>: what all the workers of a scope do together. Each of them must call the
   same function. Serial code meets nobody but itself. */

/* The partition, or this PE's row or column of it. */
enum paag_scope { PAAG_PARTITION, PAAG_ROW, PAAG_COL };

#define __PAAG_MEETING __PAAG_INLINE __attribute__((__convergent__))

void __paag_barrier(void) __attribute__((__convergent__));

/* Each waits for every worker of the scope, and then sees what all of those stored before. */
__PAAG_MEETING void paag_barrier(void) { __paag_barrier(); }
__PAAG_MEETING void paag_barrier_row(void) { __asm__ __volatile__("barrier.row" : : : "memory"); }
__PAAG_MEETING void paag_barrier_col(void) { __asm__ __volatile__("barrier.col" : : : "memory"); }

/* A barrier, after which the partition runs in that mode. SIMD needs one thread a PE. */
__PAAG_MEETING void paag_switch(enum paag_mode __mode) {
  if (__mode == PAAG_SIMD) {
    __asm__ __volatile__("switch.simd" : : : "memory");
  } else if (__mode == PAAG_MIMD) {
    __asm__ __volatile__("switch.mimd" : : : "memory");
  } else {
    __paag_refuse("paag_switch: the mode is %d; give PAAG_SIMD or PAAG_MIMD\n", (int)__mode);
  }
}

/* This worker's number in the scope (PEs, then threads), and how many workers that has. */
__PAAG_INLINE int paag_scope_id(enum paag_scope __scope) {
  if (__scope == PAAG_PARTITION) return paag_id();
  return (__scope == PAAG_ROW ? paag_col() : paag_row()) * paag_threads() + paag_thread();
}

__PAAG_INLINE int paag_scope_count(enum paag_scope __scope) {
  if (__scope == PAAG_PARTITION) return paag_count();
  return (__scope == PAAG_ROW ? paag_cols() : paag_rows()) * paag_threads();
}

#define __PAAG_REDUCE(mnemonic) \
  __asm__ __volatile__(mnemonic " %1\n\trds %0, result" : "=r"(__all) : "r"(__value) : "memory")

#define __PAAG_REDUCTION(type, name, mnemonic)                      \
  __PAAG_MEETING type name(enum paag_scope __scope, type __value) { \
    type __all;                                                     \
    if (__scope == PAAG_PARTITION) {                                \
      __PAAG_REDUCE(mnemonic);                                      \
    } else if (__scope == PAAG_ROW) {                               \
      __PAAG_REDUCE(mnemonic ".row");                               \
    } else if (__scope == PAAG_COL) {                               \
      __PAAG_REDUCE(mnemonic ".col");                               \
    } else {                                                        \
      __builtin_trap();                                             \
    }                                                               \
    return __all;                                                   \
  }

/* type name(scope, type value) gives every worker of the scope all their values, combined.
   Reductions order no memory. */
__PAAG_REDUCTION(int32_t, paag_reduce_add, "reduce.add")
__PAAG_REDUCTION(int32_t, paag_reduce_min, "reduce.min")
__PAAG_REDUCTION(int32_t, paag_reduce_max, "reduce.max")
__PAAG_REDUCTION(uint32_t, paag_reduce_minu, "reduce.minu")
__PAAG_REDUCTION(uint32_t, paag_reduce_maxu, "reduce.maxu")
__PAAG_REDUCTION(uint32_t, paag_reduce_and, "reduce.and")
__PAAG_REDUCTION(uint32_t, paag_reduce_or, "reduce.or")
__PAAG_REDUCTION(uint32_t, paag_reduce_xor, "reduce.xor")

/* The sum does not depend on which worker has which value. A NaN loses to a number in the others.
 */
float paag_reduce_fadd(enum paag_scope scope, float value) __attribute__((__convergent__));
float paag_reduce_fmin(enum paag_scope scope, float value) __attribute__((__convergent__));
float paag_reduce_fmax(enum paag_scope scope, float value) __attribute__((__convergent__));

/* Gives every worker of the scope the word of the one whose paag_scope_id is `from`. */
__PAAG_MEETING uint32_t paag_broadcast(enum paag_scope __scope, int __from, uint32_t __word) {
  if ((unsigned)__from >= (unsigned)paag_scope_count(__scope)) {
    __paag_refuse("paag_broadcast: there is no worker %d; the scope has 0 to %d\n", __from,
                  paag_scope_count(__scope) - 1);
  }
  return paag_reduce_or(__scope, paag_scope_id(__scope) == __from ? __word : 0);
}

#undef __PAAG_MEETING
#undef __PAAG_REDUCE
#undef __PAAG_REDUCTION
