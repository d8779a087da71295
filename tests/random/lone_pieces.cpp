// Pieces that a worker runs without the help of any other.
#include "kernels/abi/machine.h"
#include "tests/random/generator.h"

namespace paag {

void Generator::body(int depth) {
  for (int count = dice_.between(0, 2); count > 0; --count) piece(depth + 1);
}

void Generator::diverge(int depth) {
  const std::string other = label();
  const std::string join = label();
  switch (dice_.between(0, 3)) {
    case 0:  // a loop with its own count in each lane
      put("andi r{0}, {1}, 3", 30 + depth, source());
      mark(other);
      body(depth);
      return put("addi r{0}, r{0}, -1\n  bgei r{0}, 0, {1}", 30 + depth, other);
    case 1:  // a computed jump into a run of single instructions
      put("andi r13, {}, 3\n  la r14, {}\n  adds r14, r14, r13, 2\n  jumpr r14", source(), other);
      mark(other);
      for (int i = 0; i < 4; ++i) compute(operands());
      return;
    default:
      branch(operands(), other);
      body(depth);
      if (dice_.one_in(2)) put("jump {}", join);
      mark(other);
      body(depth);
      mark(join);
  }
}

void Generator::call(int depth) {
  const std::string function = label();
  const std::string after = label();
  const auto site = [&] {
    dice_.one_in(3) ? put("la r14, {}\n  callr r14", function) : put("call {}", function);
  };
  const std::string skip = label();
  branch(operands(), skip);
  site();
  mark(skip);
  put("jump {}", after);
  mark(function);
  put("addi sp, sp, -8\n  st.w lr, [sp, 4]");
  body(depth);
  put("ld.w lr, [sp, 4]\n  addi sp, sp, 8\n  ret");
  mark(after);
  site();
}

void Generator::system(int depth) {
  switch (dice_.between(0, 5)) {
    case 0:
      return put("acquire");
    case 1:
      return put("release");
    case 2:
      put("la r13, name_{}\n  mark r13", dice_.any_of({'a', 'b'}));
      body(depth);
      return put("mark zero");
    case 3:
      put("li r13, {}\n  li r14, 4", dice_.any_of<int>({PAAG_HOST_WRITE_OUT, PAAG_HOST_WRITE_ERR}));
      return put("host {}, r13, r20, r14", operands().d);
    default:
      const std::string d = operands().d;
      put("rds {}, {}", d,
          dice_.any_of({"id",         "count",     "row",      "col",       "rows",   "cols",
                        "mode",       "entry",     "argument", "stack",     "cycle",  "cycle",
                        "cycle_high", "clock_mhz", "thread",   "threads",   "worker", "place",
                        "array",      "sender",    "result",   "scratchpad"}));
  }
}

void Generator::dma(int depth) {
  several([&] { transfer(dice_.one_in(4) ? operands().d : "r19"); });
  if (depth < kDeepest) body(depth);
  if (dice_.one_in(2)) return put("dma.wait r19");
  if (dice_.one_in(2)) put("addi r13, r19, -1\n  maxi r13, r13, 0\n  dma.wait r13");
}

void Generator::mishap() {
  std::vector<std::string_view> choices{"trap",
                                        ".long 0",
                                        "ld.w r1, [zero, 8]",
                                        "st.h r1, [r20, 1]",
                                        "jumpr r20",
                                        "mov sp, r21",
                                        "mov r1, west",
                                        "mov east, r1",
                                        "end",
                                        "barrier",
                                        "host zero, zero, r27, zero",
                                        "mark zero"};
  const auto with = [&](bool enabled, std::initializer_list<std::string_view> more) {
    if (enabled) choices.insert(choices.end(), more);
  };
  with(mix_.partitions > 1, {"launch zero, r20, zero, zero"});
  with(mix_.meetings > 0, {"barrier.row", "barrier.col", "reduce.add r1", "reduce.or.col r1"});
  with(mix_.switches > 0, {"switch.simd", "switch.mimd"});
  with(mix_.messages > 0,
       {"msg.recv r1", "rds r13, array; addi r13, r13, 1; msg.send r13, r1", "msg.send r20, r1",
        "rds r13, array; msg.send r13, r1", ".rept 12; msg.send zero, r1; .endr"});
  with(mix_.scratchpad, {"amo.load.w r1, [r18]", "jumpr r18", "ld.h r1, [r18, 1]",
                         "rds r13, scratchpad; stx.b r1, [r18, r13]"});
  with(mix_.remote > 0,
       {"remote.ld r1, [r20], zero", "rds r13, array; remote.st [r18], r13, r1",
        "li r13, 4095; remote.ld r1, [r18], r13", "addi r13, r18, 2; remote.st [r13], zero, r1"});
  with(mix_.dma > 0,
       {"li r13, 40; dma.get r19, r20, r21, r13", "li r13, 40; dma.get r19, r18, zero, r13",
        "li r13, 40; la r14, name_a; dma.put r19, r18, r14, r13",
        "li r13, 3; rds r14, scratchpad; dma.shape r13, r14, r13; dma.put r19, r18, r21, r13",
        "addi r13, r19, 5000; dma.wait r13"});
  const std::string skip = label();
  put("andi r13, {}, 7\n  bnez r13, {}\n  bnei r28, 1, {}", source(), skip, skip);
  put("{}", choices[dice_.between(0, choices.size() - 1)]);
  mark(skip);
}

}  // namespace paag
