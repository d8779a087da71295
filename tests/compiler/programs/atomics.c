// The value and the effect of each atomic operation, at each width, and that its neighbours stay.
#include <stdint.h>
#include <stdio.h>

#include "opaque.h"

#define SHOW(result)                   \
  printf("%lld", (long long)(result)); \
  printf(":%lld ", (long long)__atomic_load_n(cell, __ATOMIC_RELAXED));

#define OPERATIONS(T)                                                                             \
  {                                                                                               \
    static T cells[3] = {11, 22, 33};                                                             \
    T* cell = cells + hide(1);                                                                    \
    T expected = hide(-100);                                                                      \
    SHOW(__atomic_exchange_n(cell, (T)hide(-100), __ATOMIC_ACQ_REL))                              \
    SHOW(__atomic_compare_exchange_n(cell, &expected, -7, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED)) \
    SHOW(__atomic_compare_exchange_n(cell, &expected, 9, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))  \
    SHOW(expected)                                                                                \
    SHOW(__atomic_fetch_add(cell, 200, __ATOMIC_RELAXED))                                         \
    SHOW(__atomic_sub_fetch(cell, hide(300), __ATOMIC_RELEASE))                                   \
    SHOW(__atomic_fetch_and(cell, -6, __ATOMIC_ACQUIRE))                                          \
    SHOW(__atomic_fetch_or(cell, 0x41, __ATOMIC_SEQ_CST))                                         \
    SHOW(__atomic_xor_fetch(cell, -3, __ATOMIC_SEQ_CST))                                          \
    SHOW(__atomic_fetch_nand(cell, 0x3c, __ATOMIC_SEQ_CST))                                       \
    __atomic_store_n(cell, 5, __ATOMIC_RELEASE);                                                  \
    printf("%d %d %d\n", (int)cells[0], (int)cells[1], (int)cells[2]);                            \
  }

int main(void) {
  OPERATIONS(int8_t)
  OPERATIONS(uint8_t)
  OPERATIONS(int16_t)
  OPERATIONS(uint16_t)
  OPERATIONS(int32_t)
  OPERATIONS(int64_t)
  return 0;
}
