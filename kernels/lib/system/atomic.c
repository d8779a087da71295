// Atomics wider than a word, behind locks. Each is sequentially consistent, whatever it asks for.

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <sys/lock.h>

// clang reserves these names for its built-in functions, so only the linker sees them.
#define ATOMIC(type, name, ...)                      \
  type name(__VA_ARGS__) __asm__("__atomic_" #name); \
  type name(__VA_ARGS__)

enum { LOCKS = 61 };  // a prime, so that objects at any stride spread over them
static _LOCK_T locks[LOCKS];

static _LOCK_T* lock(const void* object) {
  _LOCK_T* chosen = &locks[(uintptr_t)object % LOCKS];
  __paag_lock(chosen);
  return chosen;
}

ATOMIC(bool, is_lock_free, size_t size, const void* object) {
  return (size == 1 || size == 2 || size == 4) && (uintptr_t)object % size == 0;
}

ATOMIC(void, load, size_t size, const void* object, void* result, int order) {
  _LOCK_T* held = lock(object);
  memcpy(result, object, size);
  __paag_unlock(held);
}

ATOMIC(void, store, size_t size, void* object, const void* value, int order) {
  _LOCK_T* held = lock(object);
  memcpy(object, value, size);
  __paag_unlock(held);
}

// `value` and `old` may be one buffer.
ATOMIC(void, exchange, size_t size, char* object, const char* value, char* old, int order) {
  _LOCK_T* held = lock(object);
  for (size_t i = 0; i < size; i++) {
    const char byte = object[i];
    object[i] = value[i];
    old[i] = byte;
  }
  __paag_unlock(held);
}

ATOMIC(bool, compare_exchange, size_t size, void* object, void* expected, const void* value,
       int success, int failure) {
  _LOCK_T* held = lock(object);
  const bool equal = memcmp(object, expected, size) == 0;
  memcpy(equal ? object : expected, equal ? value : object, size);
  __paag_unlock(held);
  return equal;
}

#define UPDATE(name, updated)                                               \
  ATOMIC(uint64_t, name##_8, uint64_t* object, uint64_t value, int order) { \
    _LOCK_T* held = lock(object);                                           \
    const uint64_t old = *object;                                           \
    *object = updated;                                                      \
    __paag_unlock(held);                                                    \
    return old;                                                             \
  }

UPDATE(exchange, value)
UPDATE(fetch_add, old + value)
UPDATE(fetch_sub, old - value)
UPDATE(fetch_and, (old & value))
UPDATE(fetch_or, old | value)
UPDATE(fetch_xor, old ^ value)
UPDATE(fetch_nand, ~(old& value))

ATOMIC(uint64_t, load_8, const uint64_t* object, int order) {
  uint64_t value;
  load(sizeof value, object, &value, order);
  return value;
}

ATOMIC(void, store_8, uint64_t* object, uint64_t value, int order) {
  exchange_8(object, value, order);
}

ATOMIC(bool, compare_exchange_8, uint64_t* object, uint64_t* expected, uint64_t value, int success,
       int failure) {
  return compare_exchange(sizeof value, object, expected, &value, success, failure);
}
