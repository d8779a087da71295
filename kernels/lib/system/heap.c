// The memory under newlib's malloc, and the allocators that it lacks or that can be quicker here.

#include <errno.h>
#include <malloc.h>
#include <reent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "machine.h"

// malloc has had everything below `unused`. Its lock guards both.
static char *unused, *end;

// After a gap, malloc asks again at once for up to a page, and takes that to follow on. The host
// may serve another worker in between, so the page is fetched with the first request.
void* _sbrk_r(struct _reent* state, ptrdiff_t bytes) {
  if (bytes > end - unused) {
    const uint32_t wanted = (uint32_t)bytes + PAAG_PAGE_BYTES;
    char* block = grow_heap(wanted);
    if (block != NULL) {
      if (block != end) unused = block;
      end = block + wanted;
    }
  }
  if (bytes < 0 || bytes > end - unused) {
    state->_errno = ENOMEM;
    return (void*)-1;
  }
  unused += bytes;
  return unused - bytes;
}

// What comes fresh from the host is zero already.
void* _calloc_r(struct _reent* state, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) {
    state->_errno = ENOMEM;
    return NULL;
  }
  __malloc_lock(state);
  const char* fresh = unused;
  char* block = _malloc_r(state, bytes);
  __malloc_unlock(state);
  if (block != NULL && block < fresh) memset(block, 0, MIN(bytes, (size_t)(fresh - block)));
  return block;
}

// For the long numbers with which a worker converts floats to and from text. It keeps them for
// reuse and never frees them, so they need not wait for malloc's lock.
void* __paag_calloc_for_good(struct _reent* state, size_t count, size_t size) {
  return grow_heap(count * size);
}

int posix_memalign(void** result, size_t alignment, size_t size) {
  if (alignment < sizeof(void*) || (alignment & (alignment - 1)) != 0) return EINVAL;
  void* block = aligned_alloc(alignment, size);
  if (block == NULL) return ENOMEM;
  *result = block;
  return 0;
}

// memalign adds the two without looking for overflow.
void* aligned_alloc(size_t alignment, size_t size) {
  if (alignment < PAAG_HEAP_LIMIT && size < PAAG_HEAP_LIMIT) return memalign(alignment, size);
  errno = ENOMEM;
  return NULL;
}
