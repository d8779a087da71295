// Checked by clang's -verify.
// clang-format off
#include <paag.h>
#include <stdio.h>

#define STIR(x) (x ^= x >> 7, x *= x | 5, x ^= x >> 11, x *= x | 9)

unsigned recurrence(unsigned x, int n) {
#pragma paag pipeline stages(4)  // expected-warning {{each iteration needs 'x' from the one before}}
  for (int i = 0; i < n; i++) STIR(x), STIR(x);
  return x;
}

void through_memory(unsigned* a, int n) {
#pragma paag pipeline stages(4)  // expected-warning {{line 19 writes through 'a' what line 17 may read in another iteration}}
  for (int i = 3; i < n; i++) {
    unsigned x = a[i - 3];
    STIR(x), STIR(x);
    a[i] = x;
  }
}

void unknown_overlap(const unsigned* from, unsigned* to, int n) {
#pragma paag pipeline stages(4)  // expected-warning {{may read through 'from' (if they never overlap, use restrict pointers)}}
  for (int i = 0; i < n; i++) {
    unsigned x = from[i];
    STIR(x), STIR(x), STIR(x), STIR(x), STIR(x), STIR(x);
    to[x] = x;
  }
}

int until_found(int n) {
#pragma paag pipeline stages(4)  // expected-warning {{decides whether the loop goes on}}
  for (int i = 0; i < n; i++) {
    unsigned x = i;
    STIR(x), STIR(x);
    if (x == 77) return i;
  }
  return -1;
}

_Thread_local int own;
__attribute__((noinline)) static int where(int x) { return x * paag_row(); }

void effects(volatile int* port, _Atomic int* count, int* a, void (*call)(int), int n) {
#pragma paag pipeline stages(4)  // expected-warning {{calls 'printf', which may have effects}}
  for (int i = 0; i < n; i++) printf("%d\n", i);
#pragma paag pipeline stages(4)  // expected-warning {{makes a volatile access}}
  for (int i = 0; i < n; i++) *port = i;
#pragma paag pipeline stages(4)  // expected-warning {{is an atomic operation}}
  for (int i = 0; i < n; i++) *count += a[i];
#pragma paag pipeline stages(4)  // expected-warning {{calls through a pointer}}
  for (int i = 0; i < n; i++) call(i);
#pragma paag pipeline stages(4)  // expected-warning {{uses a channel}}
  for (int i = 0; i < n; i++) paag_send(PAAG_EAST, a[i]);
#pragma paag pipeline stages(4)  // expected-warning {{calls 'where', which has assembly with side effects, or asks about its PE}}
  for (int i = 0; i < n; i++) a[i] = where(i);
#pragma paag pipeline stages(4)  // expected-remark {{never run, or never repeats}}
  for (int i = 0; i < 1; i++) a[i] = own;
}

// Two recurrences of the same cost, and so two stages whatever is asked.
unsigned two(unsigned x, unsigned y, int n) {
#pragma paag pipeline stages(8)  // expected-remark {{pipeline of 2 stages in 'two'}}
  for (int i = 0; i < n; i++) {
    STIR(x), STIR(x);
    y += x, STIR(y), STIR(y);
  }
  return y;
  // expected-note-re@* {{stage 1{{.}} {{.*}} cycles on PE(0,0){{.}} line 66}}
  // expected-note-re@* {{stage 2{{.}} {{.*}} cycles on PE(0,1) (bottleneck){{.}} line 67}}
  // expected-note-re@* {{the bottleneck{{.}} line 67 must stay in one stage, since each iteration needs 'y'}}
  // expected-note@* {{one copy runs}}
}
