// The ELF relocations, which the assembler and the linker apply alike.
#pragma once

#include <cstdint>
#include <string>

namespace paag {

// The numbers are those in object files.
enum class Relocation : uint8_t {
  None,
  Word,
  Half,
  Byte,
  RelativeWord,
  High20,    // %hi
  Low14,     // %lo
  Offset14,  // %tpoff
  Branch14,
  Jump26,
};

inline constexpr unsigned kRelocationCount = static_cast<unsigned>(Relocation::Jump26) + 1;

// The field lies in the low `bits` of a little-endian number of `bytes`.
struct RelocationField {
  const char* name;
  unsigned bytes;
  unsigned bits;
  bool relative;  // the value counts from the field's own address
};

const RelocationField& field_of(Relocation relocation);

// (high_part(x) << 12) + low_part(x) is x.
constexpr uint32_t high_part(uint32_t value) { return (value + 0x800) >> 12; }
constexpr int32_t low_part(uint32_t value) {
  return static_cast<int32_t>(value - (high_part(value) << 12));
}

// Puts the value into the field at `place`. Gives the cause if it does not fit, else "".
[[nodiscard]] std::string apply_relocation(Relocation relocation, int64_t value, char* place);

}  // namespace paag
