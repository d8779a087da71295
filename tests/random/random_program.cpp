#include "tests/random/random_program.h"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "isa/instruction.h"
#include "kernels/abi/machine.h"
#include "tests/random/dice.h"

namespace paag {
namespace {

// Registers: r1-r12 hold data and r13-r14 addresses; r20 points to the worker's own 2 KiB, r21 to
// 2 KiB that all share, r22 to the atomics; r23-r26 are 0 at the north, east, south and west edge;
// r27 is the worker's number and r28 counts rounds; r30 and up count loops.
constexpr int kDataRegisters = 12;

constexpr std::string_view kHead = R"(.globl _start
_start:
  rds r1, entry
  bnez r1, worker
  la r1, worker
  launch zero, r1, zero, zero
  la r1, worker
  li r2, {second_mode}
  launch zero, r1, r1, r2
  li r1, {write}
  la r2, results
  rds r3, count
  shli r3, r3, 6
  host zero, r1, r2, r3
  end
worker:
  rds r27, id
  rds r23, row
  rds r26, col
  rds r13, rows
  sub r25, r13, r23
  addi r25, r25, -1
  rds r13, cols
  sub r24, r13, r26
  addi r24, r24, -1
  la r21, shared
  la r22, atomics
  addi sp, sp, -2048
  mov r20, sp
  li r28, {rounds}
{seeds}round:
)";

constexpr std::string_view kTail = R"(  addi r28, r28, -1
  bnez r28, round
  la r13, results
  shli r14, r27, 6
  add r13, r13, r14
{saves}  end
.section .rodata
name_a: .asciz "a"
name_b: .asciz "b"
.bss
.balign 256
shared: .zero 2048
atomics: .zero 256
lock: .zero 256
flags: .zero 1024
results: .zero 16384
)";

class Generator {
 public:
  Generator(uint64_t seed, const Mix& mix) : dice_(seed), mix_(mix) {}

  RandomProgram generate() {
    std::string saves;
    for (int r = 1; r <= kDataRegisters; ++r) {
      put("li r{}, {}", r, constant());
      if (!dice_.one_in(3)) put("li r13, {0}\n  mad r{1}, r27, r13, r{1}", constant(), r);
      saves += fmt::format("  st.w r{}, [r13, {}]\n", r, 4 * r);
    }
    RandomProgram program;
    const int second_mode = dice_.any_of({0, 0, 1, 2});
    program.head = fmt::format(kHead, fmt::arg("second_mode", second_mode),
                               fmt::arg("write", int{PAAG_HOST_WRITE_OUT}),
                               fmt::arg("rounds", mix_.rounds), fmt::arg("seeds", take()));
    for (int i = 0; i < mix_.pieces; ++i) {
      piece(0);
      program.pieces.push_back(take());
    }
    program.tail = fmt::format(kTail, fmt::arg("saves", saves));
    return program;
  }

 private:
  using Filter = std::function<bool(const Encoding&)>;

  // Dice are rolled in statements of their own, as the order of a call's arguments is open.
  struct Operands {
    std::string d, a, b, c;
  };

  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    text_ += "  " + fmt::format(format, std::forward<Args>(args)...) + '\n';
  }
  void mark(const std::string& label) { text_ += label + ":\n"; }
  std::string take() { return std::exchange(text_, {}); }
  std::string label() { return fmt::format(".L{}", labels_++); }

  int constant() {
    if (dice_.one_in(2)) return dice_.between(INT32_MIN, INT32_MAX);
    return dice_.any_of({0, 1, -1, 3, 31, 32, 255, INT32_MIN, INT32_MAX, 0x3f800000, 0x40490fdb,
                         0x7f800000, 0x7fc00001, 0x00400000, 0x4f000000, 0x4f800000, -0x41000000});
  }

  // Often the last result, so that hazards are dense.
  std::string source() {
    if (dice_.one_in(16)) return "zero";
    return fmt::format("r{}", dice_.one_in(3) ? last_result_ : dice_.between(1, kDataRegisters));
  }
  Operands operands() {
    Operands chosen{"zero", source(), source(), source()};
    if (dice_.one_in(24)) return chosen;
    if (!dice_.one_in(8)) last_result_ = dice_.between(1, kDataRegisters);
    chosen.d = fmt::format("r{}", last_result_);
    return chosen;
  }

  const Encoding& encoding(const Filter& accepts) {
    for (;;) {
      const Encoding& one = all_encodings()[dice_.between(0, all_encodings().size() - 1)];
      if (accepts(one)) return one;
    }
  }

  // Reads at least the first `sources` of a, b and c.
  void compute(const Operands& o, int sources = 0) {
    const Encoding& e = encoding([&](const Encoding& one) {
      const bool reads_two = one.format == Format::Binary || one.format == Format::Ternary ||
                             one.format == Format::Scaled;
      return computes(one.unit) && (sources < 1 || one.format < Format::Constant) &&
             (sources < 2 || reads_two);
    });
    const int number = dice_.one_in(2) ? dice_.between(0, 40) : dice_.between(0, (1 << 20) - 1);
    switch (e.format) {
      case Format::Binary:
        return put("{} {}, {}, {}", e.mnemonic, o.d, o.a, o.b);
      case Format::Unary:
        return put("{} {}, {}", e.mnemonic, o.d, o.a);
      case Format::Ternary:
        return put("{} {}, {}, {}, {}", e.mnemonic, o.d, o.a, o.b, o.c);
      case Format::Scaled:
        return put("{} {}, {}, {}, {}", e.mnemonic, o.d, o.a, o.b, number % 4);
      case Format::Shift:
        return put("{} {}, {}, {}", e.mnemonic, o.d, o.a, number % 32);
      case Format::Immediate:
        return put("{} {}, {}, {}", e.mnemonic, o.d, o.a, (number + 8180) % 16384 - 8192);
      default:
        return put("{} {}, {}", e.mnemonic, o.d,
                   e.format == Format::Constant ? number - (1 << 19) : number);
    }
  }

  // Keeps the data from settling to zeros and NaNs.
  void stir() {
    const int r = dice_.between(1, kDataRegisters);
    put("li r13, {0}\n  add r14, r27, r28\n  mad r{1}, r14, r13, r{1}", constant() | 1, r);
  }

  void access(const Operands& o, Unit unit) {
    const Encoding& e = encoding([&](const Encoding& one) { return one.unit == unit; });
    const char* base = dice_.any_of({"r20", "r20", "r21"});
    const int span = dice_.any_of({32, 256, 1024});
    const std::string& value = unit == Unit::Load ? o.d : o.c;
    if (e.format == Format::Scaled || e.format == Format::ScaledStore) {
      const int scale = dice_.between(0, 3);
      put("andi r13, {}, {}", source(), ((span - 1) >> scale) & -e.access_bytes);
      return put("{} {}, [{}, r13, {}]", e.mnemonic, value, base, scale);
    }
    if (dice_.one_in(2)) {
      put("andi r13, {}, {}\n  add r13, r13, {}", source(), span - e.access_bytes, base);
      base = "r13";
    }
    put("{} {}, [{}, {}]", e.mnemonic, value, base, dice_.between(0, span - 1) & -e.access_bytes);
  }

  void atomic(const Operands& o) {
    const Encoding& e = encoding([](const Encoding& one) { return one.unit == Unit::Atomic; });
    const char* base = dice_.any_of({"r20", "r21", "r22", "r22"});
    put("andi r13, {}, {}\n  add r13, r13, {}", source(), 64 - e.access_bytes, base);
    if (e.format == Format::Unary) return put("{} {}, [r13]", e.mnemonic, o.d);
    if (e.format == Format::Binary) return put("{} {}, [r13], {}", e.mnemonic, o.d, o.b);
    put("{} {}, [r13], {}, {}", e.mnemonic, o.d, o.b, o.c);
  }

  void branch(const Operands& o, const std::string& target) {
    const Encoding& e = encoding([](const Encoding& one) {
      return one.format == Format::Branch || one.format == Format::BranchImmediate;
    });
    if (e.format == Format::Branch) return put("{} {}, {}, {}", e.mnemonic, o.a, o.b, target);
    put("{} {}, {}, {}", e.mnemonic, o.a, dice_.between(-32, 31), target);
  }

  void body(int depth) {
    for (int count = dice_.between(0, 2); count > 0; --count) piece(depth + 1);
  }

  void diverge(int depth) {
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

  void call(int depth) {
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

  void system(int depth) {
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
        put("li r13, {}\n  li r14, 4",
            dice_.any_of<int>({PAAG_HOST_WRITE_OUT, PAAG_HOST_WRITE_ERR}));
        return put("host {}, r13, r20, r14", operands().d);
      default:
        const std::string d = operands().d;
        put("rds {}, {}", d,
            dice_.any_of({"id", "count", "row", "col", "rows", "cols", "mode", "entry", "argument",
                          "stack", "cycle", "cycle", "cycle_high", "clock_mhz"}));
    }
  }

  void send(Direction to) {
    Operands o = operands();
    o.d = name_of(to);
    const int kind = dice_.between(0, 7);
    kind == 0 ? access(o, Unit::Load) : kind == 1 ? atomic(o) : compute(o);
  }

  void receive(Direction from) {
    Operands o = operands();
    const int kind = dice_.between(0, 7);
    (kind == 0 ? o.c : o.a) = name_of(from);
    if (kind == 0) return access(o, Unit::Store);
    if (kind == 1) o.b = o.a;
    if (kind != 2) return compute(o, 1);
    const std::string skip = label();
    branch(o, skip);
    compute(operands());
    mark(skip);
  }

  // Runs `part` in the PEs that have a neighbour in that direction.
  void if_neighbour(
      Direction direction, const std::function<void()>& part,
      const std::function<void()>& otherwise = [] {}) {
    const std::string edge = label();
    const std::string join = label();
    put("beqz r{}, {}", 23 + direction, edge);
    part();
    put("jump {}", join);
    mark(edge);
    otherwise();
    mark(join);
  }

  // Words flow one way, so no depth of channel can deadlock these.
  void exchange() {
    const auto to = static_cast<Direction>(dice_.between(kNorth, kWest));
    const Direction from = opposite(to);
    const int words = dice_.any_of({1, 1, 2, 3, 10});
    const auto sends = [&](Direction way) {
      if_neighbour(way, [&] {
        for (int i = 0; i < words; ++i) send(way);
      });
    };
    const auto receives = [&](Direction way) {
      for (int i = 0; i < words; ++i) receive(way);
    };
    const auto stage = [&](std::string_view d, Direction a, std::string_view b, int sources) {
      for (int i = 0; i < words; ++i) {
        Operands o = operands();
        compute({d.empty() ? o.d : std::string(d), std::string(name_of(a)),
                 b.empty() ? o.b : std::string(b), o.c},
                sources);
      }
    };
    const int kind = dice_.between(0, 2);
    if (kind == 0) {  // all send, then all receive
      sends(to);
      body(1);
      if_neighbour(from, [&] { receives(from); });
    } else if (kind == 1) {  // a pipeline, whose inner stages read and write in one instruction
      const auto inner = [&] { stage(name_of(to), from, "", 1); };
      if_neighbour(
          from, [&] { if_neighbour(to, inner, [&] { receives(from); }); }, [&] { sends(to); });
    } else {  // a wavefront, which reads two channels in one instruction
      const auto across = static_cast<Direction>((to + 1) % 4);
      const Direction side = opposite(across);
      const auto one_word_each = [&] {
        compute({operands().d, std::string(name_of(from)), std::string(name_of(side)), source()},
                2);
      };
      if_neighbour(
          from, [&] { if_neighbour(side, one_word_each, [&] { receive(from); }); },
          [&] { if_neighbour(side, [&] { receive(side); }); });
      if_neighbour(to, [&] { send(to); });
      if_neighbour(across, [&] { send(across); });
    }
  }

  void lock() {
    const std::string spin = label();
    if (dice_.one_in(2)) {
      put("la r15, lock\n  li r13, 1");
      mark(spin);
      put("amo.swap.w r14, [r15], r13\n  bnez r14, {}\n  acquire", spin);
      access(operands(), Unit::Load);
      access(operands(), Unit::Store);
      return put("release\n  amo.swap.w zero, [r15], zero");
    }
    // All poll until the last worker has passed here in this round.
    const int flag = 4 * (flags_++ % 256);
    put("la r15, flags + {0}\n  rds r13, count\n  addi r13, r13, -1\n  bne r13, r27, {1}", flag,
        spin);
    put("li r13, 1\n  amo.add.w zero, [r15], r13");
    mark(spin);
    put("amo.load.w r14, [r15]\n  rsubi r13, r28, {}\n  blt r14, r13, {}", mix_.rounds + 1, spin);
  }

  void mishap() {
    const std::string skip = label();
    put("andi r13, {}, 7\n  bnez r13, {}\n  bnei r28, 1, {}", source(), skip, skip);
    put("{}", dice_.any_of({"trap", ".long 0", "ld.w r1, [zero, 8]", "st.h r1, [r20, 1]",
                            "jumpr r20", "mov sp, r21", "mov r1, west", "mov east, r1", "end",
                            "barrier", "host zero, zero, r27, zero", "mark zero"}));
    mark(skip);
  }

  // Only the outermost pieces are run by all workers alike, so only they may synchronise.
  void piece(int depth) {
    const int outermost = depth == 0 ? 1 : 0;
    const int nests = depth < 3 ? 1 : 0;
    const auto several = [&](const std::function<void()>& one) {
      for (int count = dice_.between(1, 5); count > 0; --count) one();
    };
    const std::initializer_list<std::pair<int, std::function<void()>>> kinds{
        {mix_.compute + 1,
         [&] { several([&] { dice_.one_in(8) ? stir() : compute(operands()); }); }},
        {mix_.memory,
         [&] {
           several([&] {
             const Unit unit = dice_.any_of({Unit::Load, Unit::Store});
             access(operands(), unit);
           });
         }},
        {mix_.divergence * nests, [&] { diverge(depth); }},
        {mix_.calls * nests, [&] { call(depth); }},
        {mix_.atomics, [&] { atomic(operands()); }},
        {mix_.system * nests, [&] { system(depth); }},
        {mix_.channels * outermost, [&] { exchange(); }},
        {mix_.barriers * outermost, [&] { put("barrier"); }},
        {mix_.locks * outermost, [&] { lock(); }},
        {mix_.mishaps, [&] { mishap(); }},
    };
    int total = 0;
    for (const auto& kind : kinds) total += kind.first;
    int roll = dice_.between(0, total - 1);
    for (const auto& [weight, emit] : kinds) {
      roll -= weight;
      if (roll < 0) return emit();
    }
  }

  Dice dice_;
  Mix mix_;
  std::string text_;
  int labels_ = 0;
  int flags_ = 0;
  int last_result_ = 1;
};

}  // namespace

std::string RandomProgram::text() const {
  return fmt::format("{}{}{}", head, fmt::join(pieces, ""), tail);
}

RandomProgram random_program(uint64_t seed, const Mix& mix) {
  return Generator(seed, mix).generate();
}

Settings random_settings(uint64_t seed) {
  Dice dice(seed);
  Settings s;
  s.array_rows = dice.between(1, 4);
  s.array_cols = dice.any_of({1, 2, 3, 4, 4, 5, 9});
  for (uint32_t* latency :
       {&s.pe_load_latency, &s.pe_multiply_latency, &s.pe_float_latency, &s.pe_divide_latency,
        &s.pe_float_divide_latency, &s.channel_latency, &s.column_latency,
        &s.cluster_launch_latency, &s.cluster_barrier_latency, &s.cluster_host_latency,
        &s.bank_latency, &s.bank_interval}) {
    *latency = dice.any_of({1, 1, 2, 3, 4, 9});
  }
  s.pe_branch_penalty = dice.between(0, 3);
  s.pe_icache_kib = dice.any_of({1, 4});
  s.pe_icache_ways = dice.any_of({1, 2, 4});
  s.pe_dcache_kib = dice.any_of({1, 1, 4});
  s.pe_dcache_ways = dice.any_of({1, 2, 4});
  s.channel_depth = dice.any_of({1, 2, 3, 8});
  s.simd_slice = dice.any_of({1, 20, 200, 4096});
  s.cluster_epoch = dice.any_of({1, 97, 1000, 65536, 65536});
  s.bank_kib = dice.any_of({1, 4, 128});
  s.bank_ways = dice.any_of({1, 2, 8});
  s.bank_miss_slots = dice.any_of({1, 3, 64});
  s.dram_latency = dice.any_of({1, 10, 80});
  s.dram_bytes_per_cycle = dice.any_of({4, 24, 32, 100});
  s.memory_line_bytes = dice.any_of({16, 32, 32, 64, 128});
  return s;
}

}  // namespace paag
