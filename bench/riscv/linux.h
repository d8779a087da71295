// System calls under qemu-riscv32.
#pragma once

enum { kWrite = 64, kExit = 93, kMap = 222 };

// Whatever is mapped is standard input.
static long call_linux(long number, long first, long second, long third, long fourth) {
  register long a7 __asm__("a7") = number;
  register long a0 __asm__("a0") = first;
  register long a1 __asm__("a1") = second;
  register long a2 __asm__("a2") = third;
  register long a3 __asm__("a3") = fourth;
  register long a4 __asm__("a4") = 0;
  register long a5 __asm__("a5") = 0;
  __asm__ volatile("ecall"
                   : "+r"(a0)
                   : "r"(a7), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5)
                   : "memory");
  return a0;
}
