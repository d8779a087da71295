#include <paag.h>

#include "machine.h"

extern char __scratchpad_end[];  // from the linker

paag_buffer paag_scratchpad_rest(void) {
  const uintptr_t first = ((uintptr_t)__scratchpad_end + 7) & ~7U;
  return (paag_buffer){(void*)first, PAAG_SCRATCHPAD_BASE + READ_SPECIAL(scratchpad) - first};
}
