// A stack machine, whose program sums greatest common divisors.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { PUSH, GET, SET, ADD, REMAINDER, JUMP, JUMP_IF_ZERO, STOP };
enum { COUNT, OTHER, SUM, A, B };

// clang-format off
static uint8_t program[] = {
    GET, COUNT, SET, A, GET, OTHER, SET, B,
    /* 8 */ GET, B, JUMP_IF_ZERO, 25, GET, A, GET, B, REMAINDER, GET, B, SET, A, SET, B, JUMP, 8,
    /* 25 */ GET, SUM, GET, A, ADD, SET, SUM, GET, COUNT, PUSH, 0xff, ADD, SET, COUNT,
    GET, COUNT, JUMP_IF_ZERO, 45, JUMP, 0, /* 45 */ STOP};
// clang-format on

static void prepare(void) {}

static uint32_t work(int round) {
  int variables[5] = {500, 1000 + round}, stack[8], *top = stack;
  for (int pc = 0;;) {
    switch (program[pc++]) {
        // clang-format off
      case PUSH:         *++top = (int8_t)program[pc++]; break;
      case GET:          *++top = variables[program[pc++]]; break;
      case SET:          variables[program[pc++]] = *top--; break;
      case ADD:          top--, top[0] += top[1]; break;
      case REMAINDER:    top--, top[0] %= top[1]; break;
      case JUMP:         pc = program[pc]; break;
      case JUMP_IF_ZERO: pc = *top-- == 0 ? program[pc] : pc + 1; break;
      default:           return variables[SUM];
        // clang-format on
    }
  }
}
