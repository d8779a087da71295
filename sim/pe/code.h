// The program's instructions, decoded once for all PEs.
#pragma once

#include <vector>

#include "isa/instruction.h"
#include "isa/program.h"
#include "kernels/abi/machine.h"
#include "sim/memory/main_memory.h"

namespace paag {

class Code {
 public:
  // An illegal instruction follows the last, for a PE that runs off the end.
  explicit Code(const Program& program) {
    const std::string& bytes = program.segments().front().bytes;
    const auto* words = reinterpret_cast<const uint8_t*>(bytes.data());
    instructions_.resize(bytes.size() / kWordBytes + 1);
    for (Address pc = PAAG_TEXT_BASE; pc < end(); pc += kWordBytes) {
      instructions_[index_of(pc)] = decode(read_value(words + (pc - PAAG_TEXT_BASE), 4), pc);
    }
  }

  static uint32_t index_of(Address pc) { return (pc - PAAG_TEXT_BASE) / kWordBytes; }

  uint32_t size() const { return instructions_.size(); }
  Address end() const { return PAAG_TEXT_BASE + (size() - 1) * kWordBytes; }
  bool contains(Address pc) const { return pc % kWordBytes == 0 && index_of(pc) < size() - 1; }
  const Instruction& at(Address pc) const { return instructions_[index_of(pc)]; }

 private:
  std::vector<Instruction> instructions_;
};

}  // namespace paag
