// What compiled C++ calls: allocation, guards of local statics and pure virtual functions.

#include <stdint.h>
#include <stdlib.h>
#include <sys/lock.h>
#include <unistd.h>

#include <new>
#include <utility>

namespace {

template <size_t Size>
[[noreturn]] void stop(const char (&message)[Size]) {
  write(STDERR_FILENO, message, Size - 1);
  abort();
}

std::new_handler when_out_of_heap;

void* allocate(size_t size) { return malloc(size); }
void* allocate(size_t size, std::align_val_t alignment) {
  return aligned_alloc(static_cast<size_t>(alignment), size);
}

// Null if the new-handler cannot help.
template <class... Alignment>
void* try_to_allocate(size_t size, Alignment... alignment) {
  for (;; when_out_of_heap()) {
    void* block = allocate(size, alignment...);
    if (block != nullptr || when_out_of_heap == nullptr) return block;
  }
}

// There are no exceptions to throw.
void* allocated(void* block) {
  if (block == nullptr) stop("operator new: no heap is left; raise memory.heap_mib\n");
  return block;
}

_LOCK_T guard_lock;

}  // namespace

// A program may replace any of these; the others go through the plainest, as the standard says.
#define REPLACEABLE [[gnu::weak]]

REPLACEABLE void* operator new(size_t size) { return allocated(try_to_allocate(size)); }
REPLACEABLE void* operator new[](size_t size) { return operator new(size); }
REPLACEABLE void operator delete(void* block) noexcept { free(block); }
REPLACEABLE void operator delete(void* block, size_t) noexcept { operator delete(block); }
REPLACEABLE void operator delete[](void* block) noexcept { operator delete(block); }
REPLACEABLE void operator delete[](void* block, size_t) noexcept { operator delete[](block); }

REPLACEABLE void* operator new(size_t size, std::align_val_t alignment) {
  return allocated(try_to_allocate(size, alignment));
}
REPLACEABLE void* operator new[](size_t size, std::align_val_t alignment) {
  return operator new(size, alignment);
}
REPLACEABLE void operator delete(void* block, std::align_val_t) noexcept { free(block); }
REPLACEABLE void operator delete(void* block, size_t, std::align_val_t alignment) noexcept {
  operator delete(block, alignment);
}
REPLACEABLE void operator delete[](void* block, std::align_val_t alignment) noexcept {
  operator delete(block, alignment);
}
REPLACEABLE void operator delete[](void* block, size_t, std::align_val_t alignment) noexcept {
  operator delete[](block, alignment);
}

// These cannot go through the others, which would abort.
const std::nothrow_t std::nothrow{};
REPLACEABLE void* operator new(size_t size, const std::nothrow_t&) noexcept {
  return try_to_allocate(size);
}
REPLACEABLE void* operator new[](size_t size, const std::nothrow_t& tag) noexcept {
  return operator new(size, tag);
}
REPLACEABLE void* operator new(size_t size, std::align_val_t alignment,
                               const std::nothrow_t&) noexcept {
  return try_to_allocate(size, alignment);
}
REPLACEABLE void* operator new[](size_t size, std::align_val_t alignment,
                                 const std::nothrow_t& tag) noexcept {
  return operator new(size, alignment, tag);
}
REPLACEABLE void operator delete(void* block, const std::nothrow_t&) noexcept {
  operator delete(block);
}
REPLACEABLE void operator delete[](void* block, const std::nothrow_t&) noexcept {
  operator delete[](block);
}

std::new_handler std::get_new_handler() noexcept { return when_out_of_heap; }
std::new_handler std::set_new_handler(new_handler handler) noexcept {
  return std::exchange(when_out_of_heap, handler);
}
void std::__throw_bad_alloc() { stop("std::bad_alloc\n"); }

// The first byte of a guard is set once its variable has been made.
extern "C" int __cxa_guard_acquire(uint8_t* guard) {
  __paag_lock(&guard_lock);
  if (__atomic_load_n(guard, __ATOMIC_RELAXED) == 0) return 1;
  __paag_unlock(&guard_lock);
  return 0;
}

extern "C" void __cxa_guard_release(uint8_t* guard) {
  __atomic_store_n(guard, 1, __ATOMIC_RELEASE);
  __paag_unlock(&guard_lock);
}

extern "C" void __cxa_pure_virtual() { stop("a pure virtual function was called\n"); }
extern "C" void __cxa_deleted_virtual() { stop("a deleted virtual function was called\n"); }
