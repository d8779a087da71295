#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print(void) {
  printf("%d %5u %-5x| %#o %+d %hhd %hu %c %%\n", -7, 42U, 255U, 8U, 3, 300, 65537, 'q');
  printf("%lld %llu %" PRIx64 "\n", (long long)INT64_MIN, ~0ULL, UINT64_C(0x123456789abcdef0));
  printf("%zu %td %jd %" PRIu32 "\n", sizeof(double), (ptrdiff_t)-5, INTMAX_MAX, UINT32_MAX);
  printf("[%s] [%8s] [%.3s] [%*d]\n", "text", "right", "cut short", 6, 99);
  printf("%f %.0f %.0f %10.3f %e %g %g\n", 3.14159265, 0.5, 1.5, -2.0005, 12345.678, 1e-5, 1e20);
  printf("%.17g %.17g %.30f %f\n", 0.1, 5e-324, 1.0 / 3, 1e100);
  printf("%a %A %.2a %Lf %f %F %f\n", 0.1, 255.5, 1.0 / 3, 2.5L, INFINITY, NAN, -0.0);
  printf("%3000d\n", 1);  // longer than printf's own buffer

  // One line in several calls.
  fputs("fputs ", stdout);
  putchar('c');
  fwrite(" fwrite ", 1, 8, stdout);
  puts("puts");
}

static void print_to_memory(void) {
  char text[8];
  volatile int number = 123456789;
  const int wanted = snprintf(text, sizeof text, "%d", number);
  printf("%d %s\n", wanted, text);
}

static void scan(void) {
  int number, used;
  long long wide;
  float single;
  double real;
  char word[8];
  const int fields = sscanf(" -12 0x123456789a 2.5e3 -.125 abc,", "%d %lli %f %lf %7[a-z]%n",
                            &number, &wide, &single, &real, word, &used);
  printf("%d: %d %lld %g %g %s %d\n", fields, number, wide, single, real, word, used);

  char* rest;
  real = strtod("2.2250738585072011e-308 tail", &rest);
  printf("%.17g%s %a %g\n", real, rest, strtof("0.1", NULL), strtod("0x1.8p1", NULL));
  errno = 0;
  wide = strtoll("99999999999999999999", NULL, 10);
  printf("%lld %d\n", wide, errno == ERANGE);
}

void run(void* unused) {
  print();
  print_to_memory();
  scan();
}
