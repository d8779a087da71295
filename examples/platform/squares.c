// The array's side of platform.cpp, which fills `numbers` and reads `squares` in its own memory.
#include <paag.h>

enum { COUNT = 4096 };

uint32_t numbers[COUNT], squares[COUNT];

static void square(void* unused) {
  (void)unused;
  for (int i = COUNT * paag_id() / paag_count(); i < COUNT * (paag_id() + 1) / paag_count(); ++i) {
    squares[i] = numbers[i] * numbers[i];
  }
}

int main(void) { paag_parallel(square, 0); }
