// OPTIONS: -O2
#include <paag_pixels.h>

// CHECK-LABEL: blend:
// CHECK:      movi [[ALPHA:r[0-9]+]], 13107
// CHECK-NEXT: permute [[T:r[0-9]+]], r2, zero, [[ALPHA]]
// CHECK-NEXT: mix.u8 r1, r1, r2, [[T]]
// CHECK-NEXT: ret
uint32_t blend(uint32_t under, uint32_t over) {
  return paag_mix_u8(under, over, paag_splat(over, 3));
}

// CHECK-LABEL: constant_count:
// CHECK-NEXT: shri.s16 r1, r1, 4
uint32_t constant_count(uint32_t a) { return paag_shr_s16(a, 20); }

// CHECK-LABEL: merged_and_hoisted:
// CHECK:     max.u8
// CHECK:     .LBB
// CHECK-NOT: max.u8
// CHECK:     ret
void merged_and_hoisted(uint32_t* row, uint32_t a, uint32_t b) {
  for (int i = 0; i < 100; i++) row[i] = paag_min_u8(row[i], paag_max_u8(a, b)) ^ paag_max_u8(a, b);
}

// CHECK-LABEL: plain_clamp:
// CHECK-NEXT: sat.u8 r1, r1
int plain_clamp(int n) { return n < 0 ? 0 : n > 255 ? 255 : n; }

// CHECK-LABEL: plain_byte:
// CHECK-NEXT: byte r1, r1, 2
unsigned plain_byte(unsigned n) { return n >> 16 & 255; }

typedef uint8_t Bytes __attribute__((vector_size(8)));
typedef int16_t Halves __attribute__((vector_size(4)));

// CHECK-LABEL: vector_sum:
// CHECK-COUNT-2: addsat.u8
// CHECK-NOT: .b
// CHECK: ret
void vector_sum(Bytes* a, const Bytes* b) { *a = __builtin_elementwise_add_sat(*a, *b); }

// CHECK-LABEL: vector_loop:
// CHECK:      .LBB
// CHECK:      shri.s16
// CHECK-NEXT: max.s16
// CHECK-NEXT: b{{.*}} .LBB
// CHECK:      abs.s16
// CHECK-NEXT: st.w
void vector_loop(Halves* most, const Halves* row) {
  Halves found = {0};
  for (int i = 0; i < 100; i++) found = __builtin_elementwise_max(found, row[i] >> 2);
  *most = __builtin_elementwise_abs(found - *most);
}
