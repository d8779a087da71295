// The whole C library of a benchmark kernel under qemu-riscv32.
#include "linux.h"
#include "paag.h"

int main(void);

int puts(const char* text) {
  long length = 0;
  while (text[length] != 0) length++;
  call_linux(kWrite, 1, (long)text, length, 0);
  call_linux(kWrite, 1, (long)"\n", 1, 0);
  return 0;
}

void* memset(void* to, int value, size_t size) {
  for (size_t i = 0; i < size; i++) ((char*)to)[i] = value;
  return to;
}

void _start(void) { call_linux(kExit, main(), 0, 0, 0); }
