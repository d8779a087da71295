// A quick launch. Usage: sum [COUNT [FAULTY PES]]: on that many PEs it faults.
#include <paag.h>
#include <stdlib.h>

#ifndef ROUNDS
#define ROUNDS 1
#endif

paag_buffer data;
int count = 200, faulty_pes;
float sums[8192];

static void add_up(void* unused) {
  if (paag_count() == faulty_pes) *(volatile int*)unused = 1;
  float sum = 0, other = 1;
  for (int i = paag_id(); i < count * ROUNDS + (int)data.size; i += paag_count()) {
    sum = sum * 0.5F + i;
    other = other * sum + (i * i) * 0.25F;
  }
  sums[paag_id()] = sum + other;
}

int main(int argc, char** argv) {
  if (argc > 1) count = atoi(argv[1]);
  if (argc > 2) faulty_pes = atoi(argv[2]);
  paag_region_begin("=<b>&\"all\", é");
  paag_parallel(add_up, NULL);
  paag_region_end();
  return 0;
}
