// Smith-Waterman: the best local match of a short DNA sequence in a long one. Each cell of the
// table needs its neighbours above and to the left, and the pipeline becomes a systolic array.
#include <paag.h>
#include <stdio.h>

enum { BASES = 20000, QUERY = 24, MATCH = 3, MISMATCH = -3, GAP = 2 };

static char genome[BASES], query[QUERY];

static int max(int a, int b) { return a > b ? a : b; }

static int align(int* end) {
  int above[QUERY] = {0}, best = 0, where = 0;
#pragma paag pipeline stages(8)
  for (int i = 0; i < BASES; i++) {
    int left = 0, diagonal = 0, best_of_row = 0;
    for (int k = 0; k < QUERY; k++) {
      const int paired = diagonal + (genome[i] == query[k] ? MATCH : MISMATCH);
      left = max(max(paired, 0), max(left, above[k]) - GAP);
      diagonal = above[k];
      above[k] = left;
      best_of_row = max(best_of_row, left);
    }
    if (best_of_row > best) best = best_of_row, where = i;
  }
  *end = where;
  return best;
}

int main(void) {
  uint32_t noise = 1;
  for (int i = 0; i < BASES; i++) genome[i] = "ACGT"[(noise = noise * 1664525 + 1013904223) >> 30];
  // A piece of the genome, with one base left out.
  for (int k = 0; k < QUERY; k++) query[k] = genome[BASES / 2 + k + (k >= QUERY / 2)];

  int end;
  const uint64_t start = paag_cycles();
  const int score = align(&end);
  const uint64_t cycles = paag_cycles() - start;
  printf("score %d, ending at base %d\n%.1f cycles a base\n", score, end, (double)cycles / BASES);
}
