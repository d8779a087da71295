// Caches are not coherent: every atomic is an amo, and its ordering decides the fences.
// OPTIONS: -O2
#include <stdatomic.h>

// CHECK-LABEL: relaxed_load:
// CHECK-NEXT: amo.load.w r1, [r1]
// CHECK-NEXT: ret
int relaxed_load(atomic_int* a) { return atomic_load_explicit(a, memory_order_relaxed); }

// CHECK-LABEL: relaxed_store:
// CHECK-NEXT: amo.swap.b {{.*}}, [r1], r2
// CHECK-NEXT: ret
void relaxed_store(atomic_char* a, char v) { atomic_store_explicit(a, v, memory_order_relaxed); }

// CHECK-LABEL: ordered_load:
// CHECK-NEXT: amo.load.w r1, [r1]
// CHECK-NEXT: acquire
// CHECK-NEXT: ret
float ordered_load(_Atomic float* a) { return *a; }

// CHECK-LABEL: ordered_store:
// CHECK-NEXT: release
// CHECK-NEXT: amo.swap.w {{.*}}, [r1], r2
// CHECK-NEXT: ret
void ordered_store(atomic_int* a, int v) { *a = v; }

// CHECK-LABEL: ordered_add:
// CHECK-NEXT: release
// CHECK-NEXT: amo.add.w r1, [r1], r2
// CHECK-NEXT: acquire
int ordered_add(atomic_int* a, int v) { return atomic_fetch_add(a, v); }

// CHECK-LABEL: lock:
// CHECK-NOT: release
// CHECK: amo.cas.w
// CHECK: acquire
void lock(atomic_int* a) {
  int expected = 0;
  while (!atomic_compare_exchange_weak_explicit(a, &expected, 1, memory_order_acquire,
                                                memory_order_relaxed)) {
    expected = 0;
  }
}

// CHECK-LABEL: narrow_add:
// CHECK: amo.cas.h
void narrow_add(atomic_short* a) { atomic_fetch_add_explicit(a, 1, memory_order_relaxed); }

// CHECK-LABEL: full_fence:
// CHECK-NEXT: release
// CHECK-NEXT: acquire
void full_fence(void) { atomic_thread_fence(memory_order_seq_cst); }

// CHECK-LABEL: compiler_fence:
// CHECK-NEXT: ret
void compiler_fence(void) { atomic_signal_fence(memory_order_seq_cst); }
