// Addresses fold into loads and stores.
// OPTIONS: -O2

int table[100];
_Thread_local int own;

// CHECK-LABEL: indexed:
// CHECK-NEXT: ldx.h r1, [r1, r2, 1]
int indexed(const short* values, int i) { return values[i]; }

// CHECK-LABEL: at_offset:
// CHECK-NEXT: st.w zero, [r1, 8188]
void at_offset(int* values) { values[2047] = 0; }

// CHECK-LABEL: global_element:
// CHECK-NEXT: movhi r1, %hi(table+28)
// CHECK-NEXT: ld.w r1, [r1, %lo(table+28)]
int global_element(void) { return table[7]; }

// CHECK-LABEL: thread_local_value:
// CHECK: %lo(own)
// CHECK-NEXT: ldx.w r1, [tp, r1]
int thread_local_value(void) { return own; }

// A misaligned word would fault.
// CHECK-LABEL: packed:
// CHECK-COUNT-4: ld.bu
// CHECK: ret
struct __attribute__((packed)) Packed {
  char tag;
  int value;
};
int packed(const struct Packed* record) { return record->value; }

typedef struct {
  int key, value;
} Pair;

static int precedes(Pair a, Pair b) { return a.key < b.key; }

// A structure that is passed to an inlined function is still read by words, and each once.
// CHECK-LABEL: keep_least:
// CHECK-COUNT-3: ld.w
// CHECK-NOT: ld.
// CHECK: ret
void keep_least(Pair* least, const Pair* other) {
  int (*const compare)(Pair, Pair) = precedes;
  if (compare(*other, *least)) *least = *other;
}
