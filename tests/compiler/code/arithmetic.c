// One instruction where the ISA has one.
// OPTIONS: -O2

// CHECK-LABEL: multiply_add:
// CHECK-NEXT: mad r1, {{r1, r2|r2, r1}}, r3
// CHECK-NEXT: ret
int multiply_add(int a, int b, int c) { return a * b + c; }

// CHECK-LABEL: scaled_add:
// CHECK-NEXT: adds r1, r1, r2, 3
// CHECK-NEXT: ret
int scaled_add(int a, int b) { return a + 8 * b; }

// CHECK-LABEL: clamp:
// CHECK-DAG: maxi r1, r1, 0
// CHECK-DAG: min{{u?}}i r1, r1, 200
// CHECK-NEXT: ret
int clamp(int a) { return a < 0 ? 0 : a > 200 ? 200 : a; }

// CHECK-LABEL: magnitude:
// CHECK-NEXT: abs r1, r1
// CHECK-NEXT: ret
int magnitude(int a) { return a < 0 ? -a : a; }

// CHECK-LABEL: choose:
// CHECK-NEXT: sel r1, r1, r2, r3
// CHECK-NEXT: ret
int choose(int a, int b, int c) {
  if (a) return b;
  return c;
}

// CHECK-LABEL: clear_bits:
// CHECK-NEXT: andn r1, r1, r2
int clear_bits(int a, int b) { return a & ~b; }

// CHECK-LABEL: rotate:
// CHECK-NEXT: rol r1, r1, r2
unsigned rotate(unsigned a, unsigned n) { return a << (n & 31) | a >> (-n & 31); }

// CHECK-LABEL: wide_product:
// CHECK-DAG: mulhu
// CHECK-DAG: mul r
// CHECK-NOT: call
// CHECK: ret
unsigned long long wide_product(unsigned a, unsigned b) { return (unsigned long long)a * b; }

// 0x12345678 is 74565 << 12, plus 1656.
// CHECK-LABEL: large_constant:
// CHECK-NEXT: movhi r1, 74565
// CHECK-NEXT: addi r1, r1, 1656
int large_constant(void) { return 0x12345678; }

// CHECK-LABEL: fused:
// CHECK-NEXT: fnma r1, r1, r2, r3
float fused(float a, float b, float c) { return c - a * b; }

// CHECK-LABEL: root:
// CHECK-NEXT: fsqrt r1, r1
// CHECK-NEXT: ret
float root(float a) { return __builtin_sqrtf(a); }

// CHECK-LABEL: soft:
// CHECK: call __adddf3
double soft(double a, double b) { return a + b; }
