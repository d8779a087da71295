#include <stdlib.h>

static _Noreturn void finish(int count) {
  if (count > 1) exit(0);
}  // FAULT

int main(int count, char** arguments) { finish(count + (arguments == 0)); }
