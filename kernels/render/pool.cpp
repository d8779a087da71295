// Memory for the vertices and groups whose number only the device finds out.
#include <stdlib.h>

#include "kernels/render/primitives.h"

namespace paag::render {

void* allocate(Pool& pool, uint32_t bytes) {
  constexpr uint32_t kAlignment = 32;
  const uint32_t offset = __atomic_fetch_add(&pool.used, bytes, __ATOMIC_RELAXED);
  if (offset + bytes <= pool.size) return pool.bytes + offset;

  auto* block = static_cast<void**>(aligned_alloc(kAlignment, kAlignment + bytes));
  if (block == nullptr) {
    __atomic_store_n(&pool.used, pool.size, __ATOMIC_RELAXED);  // so that it never wraps
    __atomic_store_n(&pool.exhausted, 1, __ATOMIC_RELAXED);
    return nullptr;
  }
  *block = __atomic_exchange_n(&pool.borrowed, block, __ATOMIC_RELAXED);
  return reinterpret_cast<char*>(block) + kAlignment;
}

void return_borrowed(Pool& pool) {
  while (void* block = pool.borrowed) {
    pool.borrowed = *static_cast<void**>(block);
    free(block);
  }
}

}  // namespace paag::render
