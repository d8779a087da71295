// The disassembler, in process.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace paag {

class Disassembler {
 public:
  struct Instruction {
    std::string text;                      // as the assembler reads it
    std::optional<int32_t> target_offset;  // of a branch, jump or call, in bytes
  };

  Disassembler();
  ~Disassembler();

  // Gives nothing for an illegal instruction.
  std::optional<Instruction> disassemble(uint32_t word) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Lists the code of an object or an executable, with its labels. Throws InputError.
std::string list_code(std::string_view elf, const std::string& file_name);

}  // namespace paag
