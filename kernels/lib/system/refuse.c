// How <paag.h> ends a program that misuses it.

#include <paag.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "machine.h"

void __paag_refuse(const char* format, ...) {
  // Workers tend to make a mistake together. The first ends the run, and only it says why.
  static atomic_flag has_spoken = ATOMIC_FLAG_INIT;
  if (atomic_flag_test_and_set_explicit(&has_spoken, memory_order_relaxed)) __asm__ volatile("end");

  char message[160];
  va_list numbers;
  va_start(numbers, format);
  vsniprintf(message, sizeof message, format, numbers);
  va_end(numbers);
  abort_with(message, strlen(message));
}

void __paag_refuse_place(int row, int col, int rows, int cols) {
  if (rows < 1 || cols < 1) {
    __paag_refuse("a rectangle of %dx%d PEs is empty; give at least one row and column\n", rows,
                  cols);
  }
  const int array_rows = paag_place_rows(paag_array()), array_cols = paag_place_cols(paag_array());
  if (rows == 1 && cols == 1) {
    __paag_refuse("PE(%d,%d) is not on the %dx%d array\n", row, col, array_rows, array_cols);
  }
  __paag_refuse("%dx%d PEs from PE(%d,%d) do not fit the %dx%d array\n", rows, cols, row, col,
                array_rows, array_cols);
}
