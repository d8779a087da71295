// Runs a workload's main under qemu-riscv32, on the data that the host has shared.
#include <string.h>

#include "bench/riscv/linux.h"
#include "paag.h"
#include "shared_memory.h"

extern char job[];
int main(void);

void* malloc(size_t size) {
  enum { kReadWrite = 3, kPrivateZeros = 0x22 };
  return (void*)call_linux(kMap, 0, size + 1, kReadWrite, kPrivateZeros);
}

paag_buffer paag_scratchpad_rest(void) {
  static _Alignas(64) char scratchpad[16 * 1024];
  return (paag_buffer){scratchpad, sizeof scratchpad};
}

// By words where it can, so that QEMU is not charged for a slow copy.
paag_ticket copy_rows(void* to, ptrdiff_t to_stride, const void* from, ptrdiff_t from_stride,
                      size_t row_bytes, size_t rows) {
  for (; rows != 0; rows--, to += to_stride, from += from_stride) {
    size_t done = 0;
#pragma unroll 8
    for (; done + 4 <= row_bytes; done += 4)
      *(uint32_t*)(to + done) = *(const uint32_t*)(from + done);
    for (; done < row_bytes; done++) ((char*)to)[done] = ((const char*)from)[done];
  }
  return 0;
}

void _start(void) {
  enum { kReadWrite = 3, kSharedAndFixed = 0x11 };
  char* shared = (char*)call_linux(kMap, kSharedBase, kSharedBytes, kReadWrite, kSharedAndFixed);
  const uint32_t job_bytes = *(uint32_t*)shared;
  memcpy(job, shared + kJobOffset, job_bytes);
  const int status = main();
  memcpy(shared + kJobOffset, job, job_bytes);
  call_linux(kExit, status, 0, 0, 0);
}
