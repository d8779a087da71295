// The whole C library of a benchmark kernel under qemu-riscv32.
#include "paag.h"

enum { kWrite = 64, kExit = 93 };

int main(void);

static void call_linux(long number, long first, const void* second, long third) {
  register long a7 __asm__("a7") = number;
  register long a0 __asm__("a0") = first;
  register const void* a1 __asm__("a1") = second;
  register long a2 __asm__("a2") = third;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2) : "memory");
}

int puts(const char* text) {
  long length = 0;
  while (text[length] != 0) length++;
  call_linux(kWrite, 1, text, length);
  call_linux(kWrite, 1, "\n", 1);
  return 0;
}

void* memset(void* to, int value, size_t size) {
  for (size_t i = 0; i < size; i++) ((char*)to)[i] = value;
  return to;
}

void _start(void) { call_linux(kExit, main(), NULL, 0); }
