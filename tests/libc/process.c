// Begins, reads and ends in the way that its argument names; process_test.sh looks on.

#include <assert.h>
#include <errno.h>
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static volatile int announce;

__attribute__((constructor(200))) static void second(void) { announce = announce * 10 + 2; }
__attribute__((constructor(101))) static void first(void) { announce = announce * 10 + 1; }

__attribute__((destructor)) static void destructor(void) {
  if (announce < 0) puts("destructor");
}

static void handler(void) { fputs("handler ", stdout); }

static void exit_in_order(void) {
  static char buffer[BUFSIZ];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  printf("constructors %d ", announce);
  announce = -1;
  atexit(handler);
  exit(3);
}

static void fail_assertion(void* unused) {
  if (paag_id() != 2) return;
  printf("unfinished line");
  assert(paag_id() == 0);  // line of the assertion
}

static void fault_in_library(void* null) {
  if (paag_id() == 1) printf("%zu\n", strlen(null));  // line of the fault
}

static void read_number(void* sum) {
  int number;
  if (scanf("%d", &number) == 1) __atomic_fetch_add((int*)sum, number, __ATOMIC_RELAXED);
}

int main(int argc, char** argv) {
  const char* way = argv[1];
  int sum = 0;
  if (strcmp(way, "exit") == 0) exit_in_order();
  if (strcmp(way, "assert") == 0) paag_parallel(fail_assertion, NULL);
  if (strcmp(way, "fault") == 0) paag_parallel(fault_in_library, NULL);
  if (strcmp(way, "null-body") == 0) paag_parallel(NULL, NULL);  // line of the null body
  if (strcmp(way, "read") == 0) {
    paag_parallel(read_number, &sum);
    printf("sum %d, then %d\n", sum, getchar() + getchar());
  }
  if (strcmp(way, "open") == 0) {
    assert(fopen(argv[2], "r") == NULL && fopen(argv[2], "w") == NULL && errno == ENOSYS);
    assert(remove(argv[2]) == -1 && system(NULL) == 0 && getenv("PATH") == NULL);
    puts("no files");
  }
  return 7;
}
