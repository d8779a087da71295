// The program's instructions, decoded once for all PEs.
#pragma once

#include <algorithm>
#include <vector>

#include "isa/instruction.h"
#include "isa/program.h"
#include "kernels/abi/machine.h"
#include "sim/memory/main_memory.h"

namespace paag {

class Code {
 public:
  explicit Code(const Program& program, std::vector<Address> breakpoints = {})
      : breakpoints_(std::move(breakpoints)) {
    append(program);
    uses_scratchpad_ = program.scratchpad_bytes() != 0;
    for (const Instruction& inst : instructions_) {
      uses_scratchpad_ |= inst.op == Op::DmaGet || inst.op == Op::DmaPut ||
                          (inst.op == Op::ReadSpecial && inst.immediate == PAAG_SPECIAL_SCRATCHPAD);
    }
  }

  // Illegal instructions lie between the parts and after the last, for a PE that runs off an end.
  void append(const Program& part) {
    const Program::Segment& text = part.segments().front();
    const auto* words = reinterpret_cast<const uint8_t*>(text.bytes.data());
    size_ = index_of(text.address) + text.bytes.size() / kWordBytes + 1;
    instructions_.resize(size_);
    for (Address pc = text.address; pc < end(); pc += kWordBytes) {
      const Instruction& inst = instructions_[index_of(pc)] =
          decode(read_value(words + (pc - text.address), kWordBytes), pc);
      reaches_other_scratchpads_ |= inst.op == Op::RemoteLoad || inst.op == Op::RemoteStore;
    }
  }

  static uint32_t index_of(Address pc) { return (pc - PAAG_TEXT_BASE) / kWordBytes; }

  uint32_t size() const { return size_; }
  Address end() const { return PAAG_TEXT_BASE + (size() - 1) * kWordBytes; }
  bool contains(Address pc) const { return pc % kWordBytes == 0 && index_of(pc) < size_ - 1; }
  const Instruction& at(Address pc) const { return instructions_[index_of(pc)]; }
  Address address_of(const Instruction& inst) const {
    return PAAG_TEXT_BASE + (&inst - instructions_.data()) * kWordBytes;
  }

  // A guess, on which only the speed depends.
  bool uses_scratchpad() const { return uses_scratchpad_; }
  bool reaches_other_scratchpads() const { return reaches_other_scratchpads_; }

  bool is_breakpoint(Address pc) const {
    return std::ranges::find(breakpoints_, pc) != breakpoints_.end();
  }

 private:
  bool uses_scratchpad_ = false;
  bool reaches_other_scratchpads_ = false;
  uint32_t size_ = 0;
  std::vector<Instruction> instructions_;
  std::vector<Address> breakpoints_;
};

}  // namespace paag
