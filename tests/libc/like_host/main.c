// Runs a test once on the host; on the array, in serial code and then on every worker at once.

#ifdef __paag__
#include <paag.h>
#endif

void run(void* unused);

int main(void) {
  run(0);
#ifdef __paag__
  paag_parallel(run, 0);
#endif
  return 0;
}
