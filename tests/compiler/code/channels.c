// Channel accesses become operands, but keep their number and their order.
// OPTIONS: -O2
#include <paag.h>

// CHECK-LABEL: consume:
// CHECK-NEXT: mad r1, west, r1, r2
// CHECK-NEXT: ret
uint32_t consume(uint32_t a, uint32_t b) { return paag_recv(PAAG_WEST) * a + b; }

// CHECK-LABEL: produce:
// CHECK-NEXT: ld.w south, [r1]
// CHECK-NEXT: ret
void produce(const uint32_t* word) { paag_send(PAAG_SOUTH, *word); }

// CHECK-LABEL: stage:
// CHECK-NEXT: mad [[WORD:r[0-9]+]], west, r1, r2
// CHECK-NEXT: mov east, [[WORD]]
void stage(uint32_t a, uint32_t b) { paag_send(PAAG_EAST, paag_recv(PAAG_WEST) * a + b); }

// CHECK-LABEL: used_twice:
// CHECK-NEXT: mov r1, north
// CHECK-NOT: north
// CHECK: ret
uint32_t used_twice(void) {
  const uint32_t word = paag_recv(PAAG_NORTH);
  paag_send(PAAG_SOUTH, word + 1);
  return word;
}

// CHECK-LABEL: discard:
// CHECK-NEXT: mov {{.*}}, east
// CHECK-NEXT: barrier
// CHECK-NEXT: ret
void discard(void) {
  paag_recv(PAAG_EAST);
  paag_barrier();
}

// CHECK-LABEL: in_assembly:
// CHECK: mad east, west, r1, r2
void in_assembly(int a, int b) { __asm__ volatile("mad east, west, %0, %1" : : "r"(a), "r"(b)); }

// A launch whose words all go one way needs no buffering, so its accesses may share an instruction.
#define RELAY(name, more)                           \
  static void name(void* flag) {                    \
    paag_send(PAAG_EAST, paag_recv(PAAG_WEST) + 1); \
    more;                                           \
  }                                                 \
  void run_##name(void* flag) { paag_parallel(name, flag); }

// CHECK-LABEL: {{^}}chain:
// CHECK-NEXT: addi east, west, 1
RELAY(chain, paag_barrier())

// CHECK-LABEL: {{^}}both_ways:
// CHECK-NEXT: addi r{{.*}}, west, 1
RELAY(both_ways, paag_send(PAAG_WEST, 0))

// CHECK-LABEL: {{^}}signalling:
// CHECK: addi r{{.*}}, west, 1
RELAY(signalling, __atomic_store_n((int*)flag, 1, __ATOMIC_RELAXED))

// CHECK-LABEL: {{^}}calling:
// CHECK: addi r{{.*}}, west, 1
void unknown(void);
RELAY(calling, unknown())
