// Frames that are large, over-aligned or of variable size, and all three at once.
#include <stdio.h>

#include "opaque.h"

OPAQUE unsigned fill_and_sum(unsigned char* bytes, int count, int a, int b, int c, int d, int e,
                             int f, int g, int h) {
  unsigned sum = a + b + c + d + e + f + 3 * g + 5 * h;
  for (int i = 0; i < count; i += 97) bytes[i] = (unsigned char)(i + sum);
  for (int i = 0; i < count; i += 97) sum = sum * 31 + bytes[i];
  return sum;
}

#define USE(bytes, count) fill_and_sum(bytes, count, 1, 2, 3, 4, 5, 6, 7, count)

OPAQUE unsigned large(int a, int b, int c, int d, int e, int f, int g, int h, int on_stack) {
  volatile int before = a + b + c + d;
  unsigned char bytes[600000];
  volatile int after = e + f + g + h;
  return USE(bytes, sizeof bytes) + before * after + on_stack;
}

OPAQUE unsigned everything(int count, int b, int c, int d, int e, int f, int g, int h, int last) {
  _Alignas(16384) unsigned char aligned[20000];
  unsigned sum = hide_address(aligned) % 16384 + b + c + d + e + f + g + h;
  for (int round = 1; round <= 1000; round++) {
    unsigned char varying[count + round];
    sum += USE(varying, count + round);
  }
  unsigned char* more = __builtin_alloca_with_align(count, 8 * 128);
  sum += hide_address(more) % 128 + USE(more, count);
  return sum + USE(aligned, sizeof aligned) + last;
}

OPAQUE int depth(int count) {
  int own[count + 1];
  for (int i = 0; i <= count; i++) own[i] = hide(i * count);
  return count == 0 ? 0 : depth(count - 1) + own[count / 2];
}

// More values live across a call than there are registers to keep them.
#define TEN(step, n)                                                                      \
  step(n##0) step(n##1) step(n##2) step(n##3) step(n##4) step(n##5) step(n##6) step(n##7) \
      step(n##8) step(n##9)
#define SIXTY(step) TEN(step, 1) TEN(step, 2) TEN(step, 3) TEN(step, 4) TEN(step, 5) TEN(step, 6)
#define DEFINE(n) const int v##n = hide(n * n);
#define ADD(n) sum = sum * 3 + v##n;

OPAQUE unsigned spills(void) {
  unsigned char bytes[9000];
  SIXTY(DEFINE)
  unsigned sum = USE(bytes, sizeof bytes);
  SIXTY(ADD)
  return sum;
}

static void* escape[5];
OPAQUE void leave(void) { __builtin_longjmp(escape, 1); }

OPAQUE int jumps_back(void) {
  if (__builtin_setjmp(escape)) return 7;
  leave();
  return 8;
}

int main(void) {
  printf("%u\n", large(1, 2, 3, 4, 5, 6, 7, 8, 9));
  printf("%u\n", everything(hide(3001), 2, 3, 4, 5, 6, 7, 8, 9));
  printf("%d %u %d\n", depth(50), spills(), jumps_back());
  return 0;
}
