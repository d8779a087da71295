// Two partitions in different modes, one feeding the other. The top row makes numbers, the same
// work in every lane, so it runs in SIMD. Below it each column is a pipeline whose stages branch
// on their data, so those run in MIMD. The channels cross the border.
//
//   paag-cc -O2 partitions.c -o partitions.elf
//   paag-sim partitions.elf --pes 4x4
#include <paag.h>
#include <stdio.h>

enum { NUMBERS = 96, STEPS = 12 };

static uint32_t results[NUMBERS];

static uint32_t make_number(uint32_t index) { return (index + 1) * 0x9e3779b1U >> 20; }

static uint32_t collatz(uint32_t number, int steps) {
  for (; steps > 0 && number > 1; steps--) number = number % 2 ? 3 * number + 1 : number / 2;
  return number;
}

static void source(void* unused) {
  (void)unused;
  for (int i = paag_col(); i < NUMBERS; i += paag_cols()) paag_send(PAAG_SOUTH, make_number(i));
}

// paag_row() and paag_rows() are the partition's own.
static void stage(void* unused) {
  (void)unused;
  const int row = paag_row(), rows = paag_rows();
  const int steps = STEPS * (row + 1) / rows - STEPS * row / rows;
  for (int i = paag_col(); i < NUMBERS; i += paag_cols()) {
    const uint32_t number = collatz(paag_recv(PAAG_NORTH), steps);
    if (row + 1 < rows) {
      paag_send(PAAG_SOUTH, number);
    } else {
      results[i] = number;
    }
  }
}

int main(void) {
  if (paag_rows() < 2) {
    fputs("this needs at least two rows of PEs\n", stderr);
    return 1;
  }
  const paag_partition partitions[] = {
      {.entry = source, .rows = 1, .mode = PAAG_SIMD},
      {.entry = stage, .row = 1, .mode = PAAG_MIMD, .threads = 1},
  };
  paag_launch(partitions, 2);

  int right = 0;
  for (int i = 0; i < NUMBERS; i++) right += results[i] == collatz(make_number(i), STEPS);
  printf("%d of %d numbers are right\n", right, NUMBERS);
  return right != NUMBERS;
}
