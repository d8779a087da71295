// Single instructions with random operands, after whatever keeps their addresses valid.
#include "tests/random/generator.h"

namespace paag {

int Generator::constant() {
  if (dice_.one_in(2)) return dice_.between(INT32_MIN, INT32_MAX);
  return dice_.any_of({0, 1, -1, 3, 31, 32, 255, INT32_MIN, INT32_MAX, 0x3f800000, 0x40490fdb,
                       0x7f800000, 0x7fc00001, 0x00400000, 0x4f000000, 0x4f800000, -0x41000000});
}

// Often the last result, so that hazards are dense.
std::string Generator::source() {
  if (dice_.one_in(16)) return "zero";
  return fmt::format("r{}", dice_.one_in(3) ? last_result_ : dice_.between(1, kDataRegisters));
}

Generator::Operands Generator::operands() {
  Operands chosen{"zero", source(), source(), source()};
  if (dice_.one_in(24)) return chosen;
  if (!dice_.one_in(8)) last_result_ = dice_.between(1, kDataRegisters);
  chosen.d = fmt::format("r{}", last_result_);
  return chosen;
}

const Encoding& Generator::encoding(const Filter& accepts) {
  for (;;) {
    const Encoding& one = all_encodings()[dice_.between(0, all_encodings().size() - 1)];
    if (accepts(one)) return one;
  }
}

// Reads at least the first `sources` of a, b and c.
void Generator::compute(const Operands& o, int sources) {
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
void Generator::stir() {
  const int r = dice_.between(1, kDataRegisters);
  put("li r13, {0}\n  add r14, r27, r28\n  mad r{1}, r14, r13, r{1}", constant() | 1, r);
}

void Generator::access(const Operands& o, Unit unit) {
  const Encoding& e = encoding([&](const Encoding& one) { return one.unit == unit; });
  const char* base = dice_.any_of({"r20", "r20", "r21"});
  int span = dice_.any_of({32, 256, 1024});
  if (mix_.scratchpad && dice_.one_in(2)) {
    span = std::min(span, 256);
    const bool some_lanes = dice_.one_in(3);
    if (some_lanes) put("andi r14, {}, 1\n  sel r14, r14, r18, {}", source(), base);
    base = some_lanes ? "r14" : "r18";
  }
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

void Generator::atomic(const Operands& o) {
  const Encoding& e = encoding([](const Encoding& one) { return one.unit == Unit::Atomic; });
  const char* base = dice_.any_of({"r20", "r21", "r22", "r22"});
  put("andi r13, {}, {}\n  add r13, r13, {}", source(), 64 - e.access_bytes, base);
  if (e.format == Format::Unary) return put("{} {}, [r13]", e.mnemonic, o.d);
  if (e.format == Format::Binary) return put("{} {}, [r13], {}", e.mnemonic, o.d, o.b);
  put("{} {}, [r13], {}, {}", e.mnemonic, o.d, o.b, o.c);
}

void Generator::branch(const Operands& o, const std::string& target) {
  const Encoding& e = encoding([](const Encoding& one) {
    return one.format == Format::Branch || one.format == Format::BranchImmediate;
  });
  if (e.format == Format::Branch) return put("{} {}, {}, {}", e.mnemonic, o.a, o.b, target);
  put("{} {}, {}, {}", e.mnemonic, o.a, dice_.between(-32, 31), target);
}

// Any PE of the array, idle ones too. Small data make the first a hot spot.
void Generator::remote(const Operands& o, Unit unit) {
  if (dice_.one_in(6)) {
    put("rds r14, place");
  } else {
    put("rds r15, array\n  shri r14, r15, 18\n  addi r14, r14, 1\n  mulhu r14, r14, {}", source());
    put("shri r15, r15, 12\n  andi r15, r15, 63\n  addi r15, r15, 1\n  mulhu r15, r15, {}",
        source());
    put("shli r14, r14, 6\n  add r14, r14, r15");
  }
  const int span = dice_.any_of({4, 32, 256});
  put("andi r13, {}, {}\n  add r13, r13, r18", source(), span - 4);
  if (unit == Unit::Load) return put("remote.ld {}, [r13], r14", o.d);
  put("remote.st [r13], r14, {}", o.c);
}

// Whichever thread's shape it gets, it stays from 256 bytes before its two bases to 768 after.
void Generator::transfer(const std::string& ticket) {
  const int span = dice_.any_of({32, 256});
  const char* base = dice_.any_of({"r20", "r21"});
  put("andi r13, {}, {}\n  add r13, r13, r18", source(), span - 1);
  // The host reads the first word at r20, and may not race for it.
  put("andi r14, {}, {}\n  add r14, r14, {}\n  addi r14, r14, 264", source(), span - 1, base);
  const bool shaped = dice_.one_in(3);
  const int longest = shaped ? dice_.any_of({3, 63}) : dice_.any_of({7, 63, 255});
  dice_.one_in(2) ? put("li r15, {}", longest + 1) : put("andi r15, {}, {}", source(), longest);
  if (shaped) {
    const int fewest_rows = dice_.between(0, 1);
    put("andi r40, {}, 3\n  rsubi r40, r40, {}", source(), fewest_rows + 3);
    for (const int r : {41, 42}) put("li r{}, {}", r, dice_.between(-64, 64));
    put("dma.shape r40, r41, r42");
    if (dice_.one_in(6)) put("amo.load.w zero, [r22]");
  }
  put("dma.{} {}, r13, r14, r15", dice_.any_of({"get", "put"}), ticket);
}

}  // namespace paag
