#include "tests/random/probe_program.h"

#include <fmt/format.h>

#include <utility>

#include "isa/instruction.h"
#include "kernels/abi/machine.h"
#include "tests/random/dice.h"

namespace paag {
namespace {

constexpr int kLaunches = 12;
constexpr int kProbesPerLaunch = 12;
constexpr int kWordsToFillAChannel = 10;

enum class Cause : uint8_t {
  None,
  Operand,
  Branch,
  Divide,
  Fetch,
  Memory,
  Channel,
  Barrier,
  Dma,
  Masked
};
constexpr int kCauses = int(Cause::Masked) + 1;

// Registers: r1-r4 are the probed instruction's d, a, b and c; r5 and r8-r11 are scratch; r6
// changes from probe to probe. PEs pair up along a row: r7 is 1 in the left one, 2 in the right
// one, 0 in one left over.
constexpr std::string_view kHead = ".globl _start\n_start:\n  rds r1, entry\n  bnez r1, worker\n";
constexpr std::string_view kTail = R"(  end
worker:
  rds r5, col
  andi r7, r5, 1
  ori r5, r5, 1
  rds r2, cols
  slt r5, r5, r2
  mad r7, r7, r5, r5
  rds r5, id
  add r6, r6, r5
  jumpr r1
.section .rodata
name: .asciz "probe\n"
.bss
.balign 1024
data: .zero 16384
)";

// An instruction as a pattern of {d}, {a}, {b} and {c}, with what must come before and after it.
struct Subject {
  std::string pattern;
  std::string before{};
  std::string after{};
  std::string uses{};  // of "abcd"
  bool waits_for_dma = false;
  // Where only the right PE of each pair runs it:
  std::string in_left{};    // before the left one sends an operand
  std::string in_others{};  // instead
};

class ProbeWriter {
 public:
  explicit ProbeWriter(uint64_t seed)
      : dice_(seed), next_pair_(seed * kLaunches * kProbesPerLaunch) {}

  // Serial code's part, which launches the workers' part.
  std::string launch() {
    const std::string body = label();
    const std::string done = label();
    const Subject launch{"launch {d}, {a}, {b}, {c}",
                         fmt::format("  la r2, {}\n  li r4, 0\n", body), "", "abcd", true};
    probe(launch, dice_.any_of({Cause::None, Cause::Operand, Cause::Branch, Cause::Divide,
                                Cause::Fetch, Cause::Memory, Cause::Barrier, Cause::Dma}));
    put("jump {}\n{}:", done, body);
    for (int i = 0; i < kProbesPerLaunch; ++i, ++next_pair_) {
      // Stepping by a prime mixes the instructions of one program.
      const uint64_t pair = next_pair_ * 127 % (all_encodings().size() * kCauses);
      const Encoding& encoding = all_encodings()[pair / kCauses];
      if (encoding.op != Op::Launch && encoding.op != Op::End && encoding.op != Op::Trap)
        probe(subject(encoding, Cause(pair % kCauses)), Cause(pair % kCauses));
    }
    probe({.pattern = "end", .waits_for_dma = true}, Cause(dice_.between(0, kCauses - 1)));
    text_ += done + ":\n";
    return std::exchange(text_, {});
  }

 private:
  template <class... Args>
  void put(fmt::format_string<Args...> format, Args&&... args) {
    text_ += "  " + fmt::format(format, std::forward<Args>(args)...) + '\n';
  }
  std::string label() { return fmt::format(".L{}", labels_++); }

  std::string operands_of(const Encoding& encoding, const std::string& target) {
    const bool is_access = encoding.access_bytes != 0;
    const bool is_atomic = encoding.unit == Unit::Atomic;
    const int small = dice_.between(0, 31);
    if (encoding.op == Op::RemoteLoad) return "{d}, [{a}], {b}";
    if (encoding.op == Op::RemoteStore) return "[{a}], {b}, {c}";
    switch (encoding.format) {
        // clang-format off
      case Format::Binary:          return is_atomic ? "{d}, [{a}], {b}" : "{d}, {a}, {b}";
      case Format::Unary:           return is_atomic ? "{d}, [{a}]" : "{d}, {a}";
      case Format::Ternary:         return is_atomic ? "{d}, [{a}], {b}, {c}" : "{d}, {a}, {b}, {c}";
      case Format::Scaled:          return is_access ? "{d}, [{a}, {b}, 0]" : "{d}, {a}, {b}, 2";
      case Format::ScaledStore:     return "{c}, [{a}, {b}, 1]";
      case Format::Store:           return "{c}, [{a}, 4]";
      case Format::Immediate:       if (is_access) return "{d}, [{a}, 4]"; [[fallthrough]];
      case Format::Shift:           return fmt::format("{{d}}, {{a}}, {}", small);
      case Format::Constant:
      case Format::HighConstant:    return fmt::format("{{d}}, {}", small);
      case Format::Special:         return "{d}, cycle";
      case Format::Source:          return "{a}";
      case Format::Pair:            return "{a}, {b}";
      case Format::Triple:          return "{a}, {b}, {c}";
      case Format::Result:          return "{d}";
      case Format::Branch:          return "{a}, {b}, " + target;
      case Format::BranchImmediate: return fmt::format("{{a}}, {}, {}", small, target);
      case Format::Jump:            return target;
      default:                      return "";
        // clang-format on
    }
  }

  // For the instructions that reach other PEs, or DMA.
  void prepare_shared(Subject& made, const Encoding& encoding, Cause cause) {
    const std::string scratchpad = fmt::format("  li r2, {}\n", +PAAG_SCRATCHPAD_BASE);
    switch (encoding.op) {
      case Op::Reduce:
        made.after = "  rds r1, result\n";
        made.in_others = fmt::format("  {} r2\n", encoding.mnemonic);
        return;
      case Op::Switch:  // and back, so that the probes behind it run in either mode
        made.before = "  rds r11, mode\n";
        made.after = fmt::format("  switch.mimd\n  beqi r11, {0}, {1}\n  switch.simd\n{1}:\n",
                                 +PAAG_LAUNCH_MIMD, label());
        return;
      case Op::Send:
        made.before = "  rds r2, place\n";
        made.after = "  msg.recv r1\n";
        made.in_left = "  addi r2, r2, 1\n";
        return;
      case Op::Receive:
        made.before = "  rds r5, place\n  msg.send r5, r6\n";
        if (cause == Cause::Channel) return made.uses.clear();
        made.before += fmt::format("{0}:\n  msg.poll r5\n  bnei r5, 3, {0}\n", label());
        return;
      case Op::RemoteLoad:
      case Op::RemoteStore:
        made.before = scratchpad + "  rds r3, place\n  andi r3, r3, 0x82\n";
        return;
      case Op::DmaGet:
      case Op::DmaPut:
        made.before = scratchpad + "  la r3, data + 4\n  andi r4, r4, 63\n";
        break;
      case Op::DmaShape:
        made.before = "  andi r2, r2, 3\n  andi r3, r3, 63\n  andi r4, r4, 63\n";
        break;
      case Op::DmaWait:
        made.before = "  li r2, 0\n";
        if (cause == Cause::Dma) made.pattern = "dma.wait r5";
        break;
      default:
        return;
    }
    made.waits_for_dma = true;
  }

  Subject subject(const Encoding& encoding, Cause cause) {
    const std::string target = label();
    Subject made{fmt::format("{} {}", encoding.mnemonic, operands_of(encoding, target))};
    for (const char field : {'a', 'b', 'c', 'd'}) {
      if (made.pattern.find({'{', field}) != std::string::npos) made.uses += field;
    }
    if (encoding.access_bytes != 0) {
      made.before = "  la r2, data\n  andi r3, r3, 4\n";
    } else if (encoding.op == Op::Host) {
      made.before = fmt::format("  li r2, {}\n  la r3, name\n  li r4, 6\n", +PAAG_HOST_WRITE_OUT);
    } else if (encoding.op == Op::Mark) {
      made.before = "  la r2, name\n";
      made.after = "  mark zero\n";
    } else if (encoding.op == Op::Return) {
      made.before = fmt::format("  call {0}_in\n  jump {0}\n{0}_in:\n", target);
      made.after = target + ":\n";
    } else if (encoding.unit == Unit::Branch) {
      if (encoding.format == Format::Source) made.before = fmt::format("  la r2, {}\n", target);
      made.after = encoding.op == Op::Call
                       ? fmt::format("  jump {0}_out\n{0}:\n  ret\n{0}_out:\n", target)
                       : fmt::format("  addi r6, r6, 1\n{}:\n", target);
    } else {
      prepare_shared(made, encoding, cause);
    }
    return made;
  }

  // With one field, if any, naming a channel.
  void instruction(const Subject& subject, char field = 0) {
    const auto operand = [&](char name) { return name == field ? "west" : in(name); };
    put("{}", fmt::format(fmt::runtime(subject.pattern), fmt::arg("d", operand('d')),
                          fmt::arg("a", operand('a')), fmt::arg("b", operand('b')),
                          fmt::arg("c", operand('c'))));
  }

  // The right PE of each pair runs the instruction, and the left one keeps it waiting.
  void wait_for_neighbour(const Subject& subject, char field) {
    const std::string left = label();
    const std::string done = label();
    const int words = field == 'd' ? kWordsToFillAChannel : 1;
    put("bnei r7, 2, {}", left);
    for (int i = 0; i < words; ++i) instruction(subject, field);
    text_ += subject.after;
    const std::string others = label();
    put("jump {}\n{}:\n  bnei r7, 1, {}", done, left, others);
    text_ += subject.in_left;
    put("li r5, {0}\n{1}_idle:\n  addi r5, r5, -1\n  bnez r5, {1}_idle", field == 'd' ? 200 : 80,
        left);
    for (int i = 0; i < words; ++i) put("mov {}", field == 'd' ? "r1, east" : "east, " + in(field));
    text_ += others + ":\n" + subject.in_others + done + ":\n";
  }

  // 'l' stands for lr, which calls and returns use without naming it.
  static std::string in(char field) {
    return field == 'd' ? "r1" : field == 'l' ? "lr" : fmt::format("r{}", field - 'a' + 2);
  }

  void provoke(Cause cause, char field) {
    const std::string next = label();
    switch (cause) {
      case Cause::None:
        return put("la r5, data\n  ld.w r5, [r5, 0]\n  release\n  .balign 32\n  mov r5, r5");
      case Cause::Operand:
        return put("muli {0}, {0}, 1", in(field));
      case Cause::Branch:
        return put("jump {0}\n  trap\n{0}:", next);
      case Cause::Divide:
        return put("{} r5, r6, r3", dice_.any_of({"div", "remu", "fdiv"}));
      case Cause::Fetch:
        return put(".balign 32");
      case Cause::Memory:  // fills the set of `data` with other, dirty lines
        put("la r5, data + 8192");
        for (int offset = -7168; offset < 2048; offset += 1024) put("st.w r6, [r5, {}]", offset);
        return;
      case Cause::Barrier:
        return put("barrier");
      case Cause::Dma:  // more than the queue holds
        put("li r8, {}\n  la r9, data\n  li r10, 200", +PAAG_SCRATCHPAD_BASE);
        return put(".rept 5\n  dma.get r5, r8, r9, r10\n  .endr");
      default:
        return put("bnei r7, 1, {0}\n  addi r6, r6, 1\n{0}:", next);
    }
  }

  void probe(const Subject& subject, Cause cause) {
    const int factor = dice_.between(INT32_MIN, INT32_MAX) | 1;
    put("li r5, {}\n  mad r6, r6, r5, r1\n  xor r2, r6, r5\n  roli r3, r6, 9\n  add r4, r2, r3",
        factor);
    text_ += subject.before;
    const char field =
        subject.uses.empty() ? 'l' : subject.uses[dice_.between(0, subject.uses.size() - 1)];
    // A slow instruction cannot fill a channel, so a source is preferred.
    if (cause == Cause::Channel && field != 'l')
      return wait_for_neighbour(subject, field == 'd' ? subject.uses[0] : field);
    provoke(cause, field);
    if (cause == Cause::Dma && !subject.waits_for_dma) put("dma.wait r5");
    instruction(subject);
    text_ += subject.after;
  }

  Dice dice_;
  uint64_t next_pair_;
  std::string text_;
  int labels_ = 0;
};

}  // namespace

RandomProgram probe_program(uint64_t seed) {
  ProbeWriter writer(seed);
  RandomProgram program{std::string(kHead), {}, std::string(kTail)};
  for (int i = 0; i < kLaunches; ++i) program.pieces.push_back(writer.launch());
  return program;
}

}  // namespace paag
