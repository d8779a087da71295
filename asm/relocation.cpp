#include "asm/relocation.h"

#include <fmt/core.h>
#include <llvm/Support/MathExtras.h>

#include <array>

namespace paag {
namespace {

constexpr std::array<RelocationField, kRelocationCount> kFields = {{
    {"R_PAAG_NONE", 0, 0, false},
    {"R_PAAG_32", 4, 32, false},
    {"R_PAAG_16", 2, 16, false},
    {"R_PAAG_8", 1, 8, false},
    {"R_PAAG_PC32", 4, 32, true},
    {"R_PAAG_HI20", 4, 20, false},
    {"R_PAAG_LO14", 4, 14, false},
    {"R_PAAG_TPOFF14", 4, 14, false},
    {"R_PAAG_BRANCH14", 4, 14, true},
    {"R_PAAG_JUMP26", 4, 26, true},
}};

void insert(const RelocationField& field, int64_t value, char* place) {
  const uint64_t mask = llvm::maskTrailingOnes<uint64_t>(field.bits);
  for (unsigned byte = 0; byte < field.bytes; ++byte) {
    const auto changed = static_cast<char>(mask >> (8 * byte));
    place[byte] = static_cast<char>((place[byte] & ~changed) | ((value >> (8 * byte)) & changed));
  }
}

}  // namespace

const RelocationField& field_of(Relocation relocation) {
  return kFields.at(static_cast<unsigned>(relocation));
}

std::string apply_relocation(Relocation relocation, int64_t value, char* place) {
  const RelocationField& field = field_of(relocation);
  switch (relocation) {
    case Relocation::None:
      return "";
    case Relocation::High20:
      value = high_part(value);
      break;
    case Relocation::Low14:
      value = low_part(value);
      break;
    case Relocation::Offset14:
      if (!llvm::isIntN(field.bits, value)) {
        return fmt::format("the offset {} does not fit %tpoff; use %hi and %lo", value);
      }
      break;
    case Relocation::Branch14:
    case Relocation::Jump26:
      if (value % 4 != 0) return "the target is not a multiple of 4 bytes away";
      if (!llvm::isIntN(field.bits + 2, value)) {
        return fmt::format("the target is {} bytes away, but this instruction reaches {} to {}{}",
                           value, llvm::minIntN(field.bits) * 4, llvm::maxIntN(field.bits) * 4,
                           relocation == Relocation::Branch14 ? "; branch over a jump" : "");
      }
      value /= 4;
      break;
    default:
      if (!llvm::isIntN(field.bits, value) && !llvm::isUIntN(field.bits, value)) {
        return fmt::format("the value {} does not fit {} bits", value, field.bits);
      }
  }
  insert(field, value, place);
  return "";
}

}  // namespace paag
