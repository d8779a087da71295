// A first input for the fuzzers: small, but with every kind of section and relocation.
#include <paag.h>

static const char kText[] = "constant";
const char* pointer = kText;
int zeroed[8];
__thread int own = 3;

__attribute__((weak, noinline)) int twice(int value) { return 2 * value + own; }

int main(void) {
  int sum = 0;
  for (int i = 0; i < 8; ++i) sum += zeroed[i] = twice(pointer[i]);
  return sum;
}
