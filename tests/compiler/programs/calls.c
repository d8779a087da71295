// Arguments and results of every kind, in registers and on the stack.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>

#include "opaque.h"

typedef struct {
  char tag;
  int64_t wide;
  short few[5];
} Record;

typedef struct {
  _Alignas(64) int words[300];
} Block;

typedef int32_t Lanes __attribute__((vector_size(64)));

OPAQUE double many(signed char a, unsigned short b, float c, int64_t d, int e, int f, int g,
                   double split, unsigned char h, float i, int64_t j) {
  return a + 2 * b + 3 * c + 5 * d + 7 * e + 11 * f + 13 * g + 17 * split + 19 * h + 23 * i + j;
}

OPAQUE Record changed(Record record, int by) {
  record.wide *= by;
  record.few[4] += by;
  return record;
}

OPAQUE int spoil(Block block) {
  block.words[299] += 1;
  return block.words[299] + (int)(hide_address(&block) % 64);
}

OPAQUE Lanes squares(Lanes lanes) { return lanes * lanes; }

OPAQUE void print_list(const char* kinds, va_list list) {
  for (; *kinds; kinds++) {
    if (*kinds == 'i') printf("%d ", va_arg(list, int));
    if (*kinds == 'l') printf("%lld ", va_arg(list, long long));
    if (*kinds == 'd') printf("%.17g ", va_arg(list, double));
    if (*kinds == 'r') printf("%d ", va_arg(list, Record).few[4]);
  }
  puts("");
}

OPAQUE void print_twice(const char* kinds, ...) {
  va_list list, copy;
  va_start(list, kinds);
  va_copy(copy, list);
  print_list(kinds, list);
  print_list(kinds, copy);
  va_end(copy);
  va_end(list);
}

OPAQUE int after_nine(int a, int b, int c, int d, int e, int f, int g, int h, int last, ...) {
  va_list list;
  va_start(list, last);
  const int next = va_arg(list, int);
  va_end(list);
  return a + b + c + d + e + f + g + h + 100 * last + 10000 * next;
}

int main(void) {
  printf("%.17g\n", many(-3, 65000, 1.5F, -(1LL << 40), 4, 5, 6, 0.1, 200, -2.25F, 77));

  const Record record = {'x', 0x123456789, {1, 2, 3, 4, 5}};
  const Record result = changed(record, -7);
  printf("%c %lld %d %d\n", result.tag, (long long)result.wide, result.few[4], record.few[4]);

  static Block block = {.words[299] = 41};
  printf("%d %d\n", spoil(block), block.words[299]);

  const Lanes lanes = squares((Lanes){1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, -16});
  for (int i = 0; i < 16; i++) printf("%d ", lanes[i]);

  print_twice("ildrdlidr", -1, 1LL << 50, 0.3, record, 1e300, -5LL, 'a', 2.5F, result);
  printf("%d\n", after_nine(1, 2, 3, 4, 5, 6, 7, 8, 9, 10));
  return 0;
}
