#include <paag.h>

#include "machine.h"

// The linker defines it if the program has variables there.
extern char __scratchpad_end[] __attribute__((weak));

paag_buffer paag_scratchpad_rest(void) {
  const uintptr_t end = (uintptr_t)__scratchpad_end;
  const uintptr_t first = end == 0 ? PAAG_SCRATCHPAD_BASE : (end + 7) & ~7U;
  return (paag_buffer){(void*)first, PAAG_SCRATCHPAD_BASE + READ_SPECIAL(scratchpad) - first};
}
