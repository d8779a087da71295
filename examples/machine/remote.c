// One table, spread over all the scratchpads, which any PE reads and writes. The workers shuffle
// it, and a second launch finds it still there.
//
//   paag-cc -O2 remote.c -o remote.elf
//   paag-sim remote.elf --pes 8x8
#include <paag.h>
#include <stdio.h>

enum { ENTRIES = 128, STRIDE = 37 };

// Entry i is slice[i / PEs] in PE i % PEs. Every PE has its slice at the same address.
static PAAG_SCRATCHPAD uint32_t slice[ENTRIES];

static int pes(void) { return paag_rows() * paag_cols(); }

static paag_place owner(int entry) {
  const int pe = entry % pes();
  return paag_pe(pe / paag_cols(), pe % paag_cols());
}

static void scatter(void* unused) {
  (void)unused;
  for (int i = paag_id(); i < ENTRIES; i += paag_count()) {
    const int entry = i * STRIDE % ENTRIES;
    paag_remote_store(owner(entry), &slice[entry / pes()], i);
  }
}

static void check(void* total) {
  int right = 0;
  for (int entry = ENTRIES - 1 - paag_id(); entry >= 0; entry -= paag_count()) {
    const int i = paag_remote_load(owner(entry), &slice[entry / pes()]);
    right += i * STRIDE % ENTRIES == entry;
  }
  right = paag_reduce_add(PAAG_PARTITION, right);
  if (paag_id() == 0) *(int*)total = right;
}

int main(void) {
  int right = 0;
  paag_parallel(scatter, NULL);
  paag_parallel(check, &right);
  printf("%d of %d entries are right\n", right, ENTRIES);
  return right != ENTRIES;
}
