// The hardware checks each write to sp, so a frame is made in one step.
// OPTIONS: -O2

void use(void*);

// CHECK-LABEL: large:
// CHECK-NEXT: movi r31, -100008
// CHECK-NEXT: add sp, sp, r31
// CHECK: call use
// CHECK: movi r31, 100008
// CHECK-NEXT: add sp, sp, r31
// CHECK-NEXT: ret
void large(void) {
  char bytes[100000];
  use(bytes);
}

// CHECK-LABEL: aligned:
// CHECK: addi r31, zero, -256
// CHECK-NEXT: and sp, sp, r31
// CHECK: addi sp, fp,
void aligned(void) {
  _Alignas(256) char bytes[4];
  use(bytes);
}

// CHECK-LABEL: tail_call:
// CHECK-NEXT: jumpr r2
void tail_call(void* argument, void (*callee)(void*)) { callee(argument); }

// CHECK-LABEL: tail_call_in_file:
// CHECK-NEXT: jump replaceable
__attribute__((weak)) void replaceable(void);
void tail_call_in_file(void) { replaceable(); }
void replaceable(void) {}

// The report of a fault needs the return address, although this function does not.
// CHECK-LABEL: gives_up:
// CHECK: st.w lr
// CHECK: call stop
// CHECK-NEXT: trap
_Noreturn void stop(void);
void gives_up(void) { stop(); }
