// An instruction cache. Code never changes, so only its tags matter, and a set replaces its ways in
// turn, so a hit changes nothing.
#pragma once

#include <vector>

#include "config/settings.h"
#include "kernels/abi/machine.h"
#include "sim/memory/cache_shape.h"

namespace paag {

class InstructionCache {
 public:
  explicit InstructionCache(const Settings& settings)
      : shape_(settings.pe_icache_kib, settings.pe_icache_ways, settings.memory_line_bytes),
        lines_(shape_.lines(), kNoLine),
        next_way_(shape_.sets) {}

  void cover_code(Address end) { held_.resize(line_number(end, shape_.line_shift) + 1); }

  static uint32_t line_number(Address pc, uint32_t line_shift) {
    return (pc - PAAG_TEXT_BASE) >> line_shift;
  }

  // By line number.
  enum State : uint8_t { kNeverHeld, kHeld, kReplaced };
  const uint8_t* held() const { return held_.data(); }
  uint8_t state_of(Address pc) const { return held_[line_number(pc, shape_.line_shift)]; }
  bool holds(Address pc) const { return state_of(pc) == kHeld; }

  void fill(Address pc) {
    uint8_t& way = next_way_[shape_.set_of(pc)];
    Address& line = lines_[shape_.first_slot(pc) + way];
    way = (way + 1) & (shape_.ways - 1);
    if (line != kNoLine) held_[line_number(line, shape_.line_shift)] = kReplaced;
    line = shape_.line_of(pc);
    held_[line_number(line, shape_.line_shift)] = kHeld;
  }

 private:
  CacheShape shape_;
  std::vector<Address> lines_;
  std::vector<uint8_t> next_way_;
  std::vector<uint8_t> held_;
};

}  // namespace paag
