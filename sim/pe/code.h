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
    uses_scratchpad_ = program.scratchpad_bytes() != 0;
    for (const Instruction& inst : instructions_) {
      reaches_other_scratchpads_ |= inst.op == Op::RemoteLoad || inst.op == Op::RemoteStore;
      uses_scratchpad_ |= inst.op == Op::DmaGet || inst.op == Op::DmaPut ||
                          (inst.op == Op::ReadSpecial && inst.immediate == PAAG_SPECIAL_SCRATCHPAD);
    }
  }

  static uint32_t index_of(Address pc) { return (pc - PAAG_TEXT_BASE) / kWordBytes; }

  uint32_t size() const { return instructions_.size(); }
  Address end() const { return PAAG_TEXT_BASE + (size() - 1) * kWordBytes; }
  bool contains(Address pc) const { return pc % kWordBytes == 0 && index_of(pc) < size() - 1; }
  const Instruction& at(Address pc) const { return instructions_[index_of(pc)]; }
  Address address_of(const Instruction& inst) const {
    return PAAG_TEXT_BASE + (&inst - instructions_.data()) * kWordBytes;
  }

  // A guess, on which only the speed depends.
  bool uses_scratchpad() const { return uses_scratchpad_; }
  bool reaches_other_scratchpads() const { return reaches_other_scratchpads_; }

 private:
  bool uses_scratchpad_ = false;
  bool reaches_other_scratchpads_ = false;
  std::vector<Instruction> instructions_;
};

}  // namespace paag
