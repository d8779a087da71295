// How the program begins and ends. It is the only process.

#include <errno.h>
#include <reent.h>
#include <stdlib.h>
#include <unistd.h>

#include "machine.h"

typedef void (*Hook)(void);
extern const Hook __init_array_start[], __init_array_end[];
extern const Hook __fini_array_start[], __fini_array_end[];

int main(int argc, char** argv, char** environment);

enum { PROCESS_ID = 1 };

void* __dso_handle;

static void run_destructors(void) {
  for (const Hook* hook = __fini_array_end; hook != __fini_array_start;) (*--hook)();
}

struct Arguments {
  int count;
  char* values[];
};

_Noreturn void __paag_run_main(struct Arguments* arguments) {
  if (&__fini_array_start[0] != &__fini_array_end[0]) atexit(run_destructors);
  for (const Hook* hook = __init_array_start; hook != __init_array_end; hook++) (*hook)();
  // The null that ends the arguments is an empty environment too.
  exit(main(arguments->count, arguments->values, arguments->values + arguments->count));
}

void _exit(int status) {
  host_call(PAAG_HOST_EXIT, status, 0);
  __builtin_trap();
}

int _getpid_r(struct _reent* state) { return PROCESS_ID; }

// Where abort, and any signal without a handler, ends.
int _kill_r(struct _reent* state, int process, int signal) {
  if (process != PROCESS_ID) {
    state->_errno = ESRCH;
    return -1;
  }
  if (signal != 0) host_call(PAAG_HOST_ABORT, 0, 0);
  return 0;
}
