// printf leaves its values in a buffer, and the host formats them when the launch has ended.

#include <paag.h>

#include "kernels/abi/opencl.h"

int __cl_print(uint32_t buffer_address, const uint32_t* record, uint32_t words) {
  uint32_t* const buffer = (uint32_t*)buffer_address;
  if (__atomic_load_n(buffer, __ATOMIC_RELAXED) >= OPENCL_PRINT_WORDS) return -1;
  const uint32_t first = 1 + __atomic_fetch_add(buffer, words, __ATOMIC_RELAXED);
  if (first + words > OPENCL_PRINT_WORDS) return -1;
  for (uint32_t i = 0; i < words; ++i) buffer[first + i] = record[i];
  paag_release();  // so that a later fault loses nothing
  return 0;
}
