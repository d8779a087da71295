// y = A x, with the matrix spread over the array. The top row reads x and broadcasts it down the
// columns; each row adds up its products; the columns then find the largest element of y.
//
//   paag-cc -O2 reductions.c -o reductions.elf
//   paag-sim reductions.elf --pes 3x5
#include <paag.h>
#include <stdio.h>

enum { N = 12 };

static int x[N], y[N], largest;

static int element(int i, int j) { return (i * 7 + j * j) % 11 - 5; }

static void multiply(void* unused) {
  (void)unused;
  int own_x[N], count = 0;
  for (int j = paag_col(); j < N; j += paag_cols()) {
    own_x[count++] = paag_broadcast(PAAG_COL, 0, paag_row() == 0 ? x[j] : 0);
  }

  // Rows meet apart from each other, so they may differ in how often.
  int most = INT32_MIN;
  for (int i = paag_row(); i < N; i += paag_rows()) {
    int sum = 0;
    for (int k = 0; k < count; k++) sum += element(i, paag_col() + k * paag_cols()) * own_x[k];
    sum = paag_reduce_add(PAAG_ROW, sum);
    if (paag_col() == 0) y[i] = sum;
    if (sum > most) most = sum;
  }

  most = paag_reduce_max(PAAG_COL, most);
  if (paag_id() == 0) largest = most;

  // Reductions order no memory. After a barrier of the row, all its PEs see what the first stored.
  paag_barrier_row();
  if (paag_row() < N && y[paag_row()] > most) __builtin_trap();
}

int main(void) {
  for (int j = 0; j < N; j++) x[j] = j * j - 40;
  paag_launch(&(paag_partition){.entry = multiply, .threads = 1}, 1);

  int right = 0, most = INT32_MIN;
  for (int i = 0; i < N; i++) {
    int sum = 0;
    for (int j = 0; j < N; j++) sum += element(i, j) * x[j];
    right += y[i] == sum;
    if (sum > most) most = sum;
  }
  printf("%d of %d elements are right; the largest is %d\n", right, N, largest);
  return right != N || largest != most;
}
