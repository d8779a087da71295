// Memory as docs/isa.md promises it, whatever caches a PE has. A load gives the PE's own dirty
// byte, or else any value that the byte has had at its home since the PE last acquired or wrote it.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/memory/main_memory.h"

namespace paag {

class WeakMemory {
 public:
  WeakMemory(MainMemory& homes, uint32_t pe_count) : homes_(homes), pes_(pe_count) {}

  // `seen` if the PE may see that, else the newest value.
  uint32_t load(uint32_t pe, Address address, uint32_t size, uint32_t seen) const;
  void store(uint32_t pe, Address address, uint32_t size, uint32_t value);

  // What the PE has stored and not yet written back.
  std::optional<uint8_t> dirty_byte(uint32_t pe, Address address) const;
  std::optional<Address> any_dirty_address(uint32_t pe) const;

  // A write-back, an atomic or the host. The bytes are then clean.
  void write_home(uint32_t pe, Address address, uint32_t size, uint32_t value);

  void acquire(uint32_t pe) { pes_[pe].acquired = changes_; }

  // When every PE that goes on acquires, nobody can see an old value any more.
  void forget_history() { history_.clear(); }

 private:
  static constexpr Address kBlockBytes = 16;

  struct Change {
    uint64_t number;
    Address address;
    uint16_t pe;
    uint8_t old_value;
  };

  struct PeView {
    std::unordered_map<Address, uint8_t> dirty;
    uint64_t acquired = 0;  // changes before this one are visible
  };

  uint8_t load_byte(uint32_t pe, Address address, uint8_t seen) const;

  MainMemory& homes_;
  std::vector<PeView> pes_;
  uint64_t changes_ = 0;
  std::unordered_map<Address, std::vector<Change>> history_;  // by block, oldest first
};

}  // namespace paag
