// The smallest launch: every PE says where it is, and main adds up what they left.
//
//   paag-cc -O2 hello.c -o hello.elf
//   paag-sim hello.elf --pes 2x2
#include <paag.h>
#include <stdio.h>

static void greet(void* squares) {
  printf("worker %d is PE(%d,%d)\n", paag_id(), paag_row(), paag_col());
  ((int*)squares)[paag_id()] = paag_id() * paag_id();
}

int main(void) {
  int squares[paag_count()];
  paag_parallel(greet, squares);
  int sum = 0;
  for (int i = 0; i < paag_count(); i++) sum += squares[i];
  printf("the squares of %d workers' numbers add up to %d\n", paag_count(), sum);
  return 0;
}
