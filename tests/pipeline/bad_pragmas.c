// Checked by clang's -verify.
// clang-format off
#define FOUR 4

void bad(int* a) {
#pragma paag pipe stages(2)  // expected-error {{expected '#pragma paag pipeline stages(N)'}}
  for (;;) a[0]++;
#pragma paag pipeline  // expected-error {{expected '#pragma paag pipeline stages(N)'}}
  for (;;) a[0]++;
#pragma paag pipeline stages(0)  // expected-error {{a number from 1 to 64}}
  for (;;) a[0]++;
#pragma paag pipeline stages(65)  // expected-error {{a number from 1 to 64}}
  for (;;) a[0]++;
#pragma paag pipeline stages(a)  // expected-error {{a number from 1 to 64}}
  for (;;) a[0]++;
#pragma paag pipeline stages(2  // expected-error {{expected '#pragma paag pipeline stages(N)'}}
  for (;;) a[0]++;
#pragma paag pipeline stages(2) fast  // expected-error {{nothing after it}}
  for (;;) a[0]++;
#pragma paag pipeline stages(2)  // expected-error {{expected a for, while or do loop}}
  a[0]++;
#pragma paag pipeline stages(FOUR)
  while (a[1]) a[0]++;
  _Pragma("paag pipeline stages(2)") do a[0]++; while (a[1]);
}

#pragma paag pipeline stages(2)  // expected-error {{expected a for, while or do loop}}
