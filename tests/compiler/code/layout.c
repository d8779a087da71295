// SIMD lanes meet only at a block that lies after all that lead to it, however unlikely those are.
// OPTIONS: -O2

void rare(void), usual(void), join(void), after(void);
int more(void);

// CHECK-LABEL: unlikely_arm:
// CHECK: call usual
// CHECK: call rare
// CHECK: call join
// CHECK: call after
// CHECK-NOT: join
void unlikely_arm(int a) {
  if (__builtin_expect(a, 0)) {
    rare();
  } else {
    usual();
  }
  join();
  after();
}

// CHECK-LABEL: early_exit:
// CHECK: call more
// CHECK: call usual
// CHECK: call rare
// CHECK: after
void early_exit(int count) {
  for (int i = 0; i < count; i++) {
    if (__builtin_expect(more(), 1)) {
      rare();
      break;
    }
    usual();
  }
  after();
}

// CHECK-LABEL: small_bound:
// CHECK-NEXT: {{blti|bgei}} r1, 17,
void small_bound(int a) {
  if (a > 16) usual();
}

// CHECK-LABEL: unordered:
// CHECK-NEXT: fle r1, r1, r2
// CHECK-NEXT: {{beqi|bnei}} r1, 0,
void unordered(float a, float b) {
  if (a <= b) usual();
}

// CHECK-LABEL: dispatch:
// CHECK: ldx.w [[TARGET:r[0-9]+]], [{{.*}}, r1, 2]
// CHECK-NEXT: jumpr [[TARGET]]
void dispatch(unsigned a) {
  switch (a) {
    case 0:
      return rare();
    case 1:
      return usual();
    case 2:
      return join();
    case 3:
      return after();
    case 4:
      more();
  }
}
