// OPTIONS: -O2 -ffuse-channels
#include <paag.h>

// CHECK-LABEL: stage:
// CHECK-NEXT: mad east, west, r1, r2
// CHECK-NEXT: ret
void stage(uint32_t a, uint32_t b) { paag_send(PAAG_EAST, paag_recv(PAAG_WEST) * a + b); }

// CHECK-LABEL: merge:
// CHECK-NEXT: sub south, west, north
// CHECK-NEXT: ret
void merge(void) {
  const uint32_t first = paag_recv(PAAG_WEST);
  paag_send(PAAG_SOUTH, first - paag_recv(PAAG_NORTH));
}

// `sub r1, west, west` would take only one word.
// CHECK-LABEL: two_words:
// CHECK-NEXT: mov [[FIRST:r[0-9]+]], west
// CHECK-NEXT: sub r1, [[FIRST]], west
uint32_t two_words(void) {
  const uint32_t first = paag_recv(PAAG_WEST);
  return first - paag_recv(PAAG_WEST);
}
