// What the standard streams' calls pass on to the temporary files.
#pragma once

#include <reent.h>

// A seek adds its origin to FILE_SEEK, and passes its offset as the count.
enum FileCall { FILE_READ, FILE_WRITE, FILE_SIZE, FILE_CLOSE, FILE_SEEK };

// Weak, so that only a program that can open a file carries the code.
__attribute__((weak)) int __paag_file_call(struct _reent* state, enum FileCall call, int file,
                                           void* bytes, int count);

static inline int fail(struct _reent* state, int error) {
  state->_errno = error;
  return -1;
}
