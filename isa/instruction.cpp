#include "isa/instruction.h"

#include <array>
#include <utility>

#include "kernels/abi/machine.h"

namespace paag {
namespace {

#define GET_kEncodings_IMPL
#include "isa/encodings.inc"

constexpr uint8_t kMeetingMajor = 9;

constexpr uint32_t kFieldD = 0x3fU << 20;
constexpr uint32_t kFieldA = 0x3fU << 14;
constexpr uint32_t kFieldB = 0x3fU << 8;

// The bits of the low byte that, with the major opcode, tell instructions apart.
constexpr uint32_t function_bits(Format format) {
  if (format == Format::Ternary || format == Format::Triple) return 0x03;
  if (format == Format::Scaled || format == Format::ScaledStore) return 0xfc;
  return format < Format::Ternary ? 0xff : 0;
}

constexpr uint32_t unused_bits(Format format) {
  switch (format) {
    case Format::Unary:
      return kFieldB;
    case Format::Special:
      return kFieldA;
    case Format::Source:
      return kFieldD | kFieldB;
    case Format::Pair:
    case Format::Triple:
      return kFieldD;
    case Format::Result:
      return kFieldA | kFieldB;
    case Format::Bare:
      return kFieldD | kFieldA | kFieldB;
    default:
      return 0;
  }
}

// By major opcode and low byte: 1 + the row of kEncodings, or 0. Encodings that overlap do not
// compile.
constexpr auto kRows = [] {
  std::array<std::array<uint8_t, 256>, 64> rows{};
  uint8_t row = 0;
  for (const Encoding& encoding : kEncodings) {
    ++row;
    const uint32_t any = ~function_bits(encoding.format) & 0xff;
    for (uint32_t rest = any;; rest = (rest - 1) & any) {
      if (std::exchange(rows[encoding.major][encoding.function | rest], row) != 0) __builtin_trap();
      if (rest == 0) break;
    }
  }
  return rows;
}();
static_assert(std::size(kEncodings) < 256);

uint32_t sign_extend(uint32_t word, int bits) {
  return static_cast<uint32_t>(static_cast<int32_t>(word << (32 - bits)) >> (32 - bits));
}

void read_fields(Instruction& inst, Format format, uint32_t word, Address pc) {
  const auto field = [word](int low_bit) { return static_cast<Register>(word >> low_bit & 0x3f); };
  const Register d = field(20);
  const Register b = field(8);
  const uint32_t immediate = sign_extend(word, 14);
  if (format < Format::Constant) inst.a = field(14);
  switch (format) {
    case Format::Ternary:
    case Format::Triple:
      inst.c = field(2);
      [[fallthrough]];
    case Format::Binary:
    case Format::Unary:
    case Format::Source:
    case Format::Pair:
    case Format::Result:
    case Format::Bare:
      inst.d = d, inst.b = b;
      break;
    case Format::Shift:
    case Format::Special:
      inst.d = d, inst.immediate = b;
      break;
    case Format::Scaled:
      inst.d = d, inst.b = b, inst.scale = word & 3;
      break;
    case Format::ScaledStore:
      inst.c = d, inst.b = b, inst.scale = word & 3;
      break;
    case Format::Immediate:
      inst.d = d, inst.immediate = immediate;
      break;
    case Format::Store:
      inst.c = d, inst.immediate = immediate;
      break;
    case Format::Branch:
      inst.b = d, inst.target = pc + immediate * kWordBytes;
      break;
    case Format::BranchImmediate:
      inst.immediate = sign_extend(d, 6), inst.target = pc + immediate * kWordBytes;
      break;
    case Format::Constant:
      inst.d = d, inst.immediate = sign_extend(word, 20);
      break;
    case Format::HighConstant:
      inst.d = d, inst.immediate = word << 12;
      break;
    case Format::Jump:
      inst.target = pc + sign_extend(word, 26) * kWordBytes;
      break;
  }
}

}  // namespace

std::string_view name_of(Direction direction) {
  constexpr std::array<std::string_view, 4> kNames{"north", "east", "south", "west"};
  return kNames.at(direction);
}

std::span<const Encoding> all_encodings() { return kEncodings; }

const Encoding* encoding_of(uint32_t word) {
  const uint8_t row = kRows[word >> 26][word & 0xff];
  if (row == 0) return nullptr;
  const Encoding& encoding = kEncodings[row - 1];
  if (encoding.op == Op::ReadSpecial && (word & kFieldB) >> 8 >= PAAG_SPECIAL_END) return nullptr;
  return (word & unused_bits(encoding.format)) == 0 ? &encoding : nullptr;
}

Instruction decode(uint32_t word, Address pc) {
  const Encoding* found = encoding_of(word);
  if (found == nullptr) return {};
  const Encoding& encoding = *found;
  Instruction inst{.op = encoding.op, .unit = encoding.unit, .access_bytes = encoding.access_bytes};
  read_fields(inst, encoding.format, word, pc);
  if (encoding.major == kMeetingMajor) inst.immediate = encoding.function;
  if (inst.op == Op::Call) inst.d = kLinkRegister;
  if (inst.op == Op::Return) inst.a = kLinkRegister;
  inst.indirect = inst.unit == Unit::Branch && encoding.format <= Format::Bare;

  for (const Register source : {inst.a, inst.b, inst.c}) {
    if (source >= kFirstChannel) inst.receives |= 1U << (source - kFirstChannel);
  }
  if (inst.d >= kFirstChannel) inst.sends = Direction(inst.d - kFirstChannel);
  if (inst.d >= kFirstChannel || inst.d == kZero) inst.d = kNoRegister;
  return inst;
}

}  // namespace paag
