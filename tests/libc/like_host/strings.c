#include <ctype.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

enum { BYTES = 64 };

// Every alignment of both ends, and every length to beyond the unrolled loops.
static void digest_copies(const char* name, void* (*volatile copy)(void*, const void*, size_t),
                          int source_start) {
  unsigned digest = 0;
  for (int to = 0; to < 4; to++) {
    for (int from = source_start; from < source_start + 4; from++) {
      for (int count = 0; count <= 40; count++) {
        _Alignas(4) unsigned char bytes[2 * BYTES];
        for (int i = 0; i < 2 * BYTES; i++) bytes[i] = i * 7;
        digest += copy(bytes + to, bytes + from, count) == bytes + to;
        for (int i = 0; i < BYTES; i++) digest = digest * 31 + bytes[i];
      }
    }
  }
  printf("%s %08x\n", name, digest);
}

static void* fill(void* to, const void* from, size_t count) {
  return memset(to, *(const char*)from, count);
}

static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }

static void sort_and_search(void) {
  int values[101];
  for (int i = 0; i < 101; i++) values[i] = i * 37 % 101 * 2;
  qsort(values, 101, sizeof *values, compare);
  const int* found = bsearch(&(int){84}, values, 101, sizeof *values, compare);
  printf("sorted %d %d, found at %td\n", values[0], values[100], found - values);
}

static void words(void) {
  char text[] = "one,Two;;three";
  for (char* word = strtok(text, ",;"); word != NULL; word = strtok(NULL, ",;")) {
    printf("%s %zu %c %d %s\n", word, strlen(word), toupper(*word), strcmp(word, "p") < 0,
           strstr(word, "re") ? "re" : "-");
  }
  wchar_t wide[16];
  swprintf(wide, 16, L"%d-%lc", 12, towctrans(L'x', wctrans("toupper")));
  printf("%ls %zu\n", wide, wcslen(wide));
}

static void calendar(void) {
  struct tm date;
  char text[40];
  strftime(text, sizeof text, "%a %F %T", gmtime_r(&(time_t){4102444799}, &date));
  puts(text);
}

static __attribute__((noinline)) void descend(jmp_buf top, int depth, int value) {
  volatile int frame = depth;
  if (depth == 0) longjmp(top, value);
  descend(top, frame - 1, value);
  puts("returned");
}

static void jumps(void) {
  jmp_buf top;
  switch (setjmp(top)) {
    case 0:
      descend(top, 5, 0);
      break;
    case 1:
      puts("longjmp made 1 of 0");
      descend(top, 3, 42);
      break;
    case 42:
      puts("longjmp passed 42");
  }
}

void run(void* unused) {
  digest_copies("memcpy", memcpy, BYTES);
  digest_copies("memmove", memmove, 0);
  digest_copies("memset", fill, BYTES);
  sort_and_search();
  words();
  calendar();
  jumps();
}
