// Inner loops hold nothing that could be hoisted, and other work hides a load's latency.
// OPTIONS: -O2

// CHECK-LABEL: masked_sum:
// CHECK: movi [[MASK:r[0-9]+]], 100000
// CHECK: [[LOOP:.LBB[0-9_]+]]:
// CHECK-NEXT: ld{{x?}}.w [[WORD:r[0-9]+]]
// CHECK-NEXT: addi
// CHECK-NEXT: xor {{.*}}[[WORD]], [[MASK]]
// CHECK: bne{{.*}} [[LOOP]]
int masked_sum(const int* words, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++) sum += words[i] ^ 100000;
  return sum;
}

// CHECK-LABEL: horner:
// CHECK: [[LOOP:.LBB[0-9_]+]]:
// CHECK-NEXT: mad
// CHECK-NEXT: addi
// CHECK-NEXT: addi
// CHECK-NEXT: bne{{.*}} [[LOOP]]
unsigned horner(unsigned x, unsigned sum, int first, int last) {
  for (int term = first; term < last; term++) sum = sum * x + (2 * term + 1);
  return sum;
}
