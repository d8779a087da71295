// Jump tables, computed gotos, tail calls, tangled loops and branches too far for one instruction.
#include <stdio.h>

#include "opaque.h"

OPAQUE int by_table(int key) {
  int sum = 0;
  switch (key) {
    case -2:
      sum += hide(1);
      __attribute__((fallthrough));
    case -1:
      return sum + hide(10);
    case 0:
      return hide(3) * 5;
    case 1:
      return hide(4) - 9;
    case 3:
      return hide(5) << 4;
    case 4:
      return hide(6) ^ 77;
    default:
      return -1;
  }
}

OPAQUE int interpret(const unsigned char* code) {
  static void* const steps[] = {&&add, &&twice, &&stop};
  int value = 0;
  goto* steps[*code++];
add:
  value += *code++;
  goto* steps[*code++];
twice:
  value *= 2;
  goto* steps[*code++];
stop:
  return value;
}

OPAQUE int is_odd(int count);

// Too deep for the stack, unless each call reuses the frame.
#ifdef __clang__
#define TAIL __attribute__((musttail))
#else
#define TAIL
#endif

OPAQUE int is_even(int count) {
  if (count == 0) return 1;
  TAIL return is_odd(count - 1);
}

OPAQUE int is_odd(int count) {
  if (count == 0) return 0;
  TAIL return is_even(count - 1);
}

OPAQUE int two_entries(int value) {
  if (value & 1) goto middle;
  do {
    value = hide(value * 3);
  middle:
    value = hide(value + 1);
  } while (value < 1000);
  return value;
}

#define TIMES_4(code) code code code code
#define TIMES_4096(code) TIMES_4(TIMES_4(TIMES_4(TIMES_4(TIMES_4(TIMES_4(code))))))

OPAQUE unsigned far_branches(int rounds) {
  unsigned sum = 0;
  for (int round = 0; round < rounds; round++) {
    if (round & 1) {
      TIMES_4096(sum += hide(round);)
    }
    sum *= 3;
  }
  return sum;
}

int main(void) {
  for (int key = -4; key < 7; key++) printf("%d ", by_table(key));
  static const unsigned char code[] = {0, 5, 1, 1, 0, 3, 1, 2};
  printf("%d %d %d %d\n", interpret(code), is_even(3000001), two_entries(4), two_entries(7));
  printf("%u\n", far_branches(5));
  return 0;
}
