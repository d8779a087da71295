// Memory as docs/isa.md promises it, whatever caches a PE has. A load gives the PE's own dirty
// byte, or else any value that the byte has had at its home since the PE last acquired or wrote it.
// With threads, it may do so at any moment after the instruction before it in its own thread.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "sim/memory/main_memory.h"

namespace paag {

class WeakMemory {
 public:
  // The writer of what passes the caches by.
  static constexpr uint32_t kNoPe = 0xffff;

  // Stores and changes at the homes are numbered in one sequence.
  struct Moment {
    uint64_t next = 0;
    uint64_t acquired = 0;  // the changes before this one are visible
  };

  struct DirtyByte {
    uint8_t value;
    uint64_t number;
  };

  WeakMemory(MainMemory& homes, uint32_t pe_count) : homes_(homes), pes_(pe_count) {}

  Moment now(uint32_t pe) const { return {next_, pes_[pe].acquired}; }

  // `seen` if the PE may have seen that since then, else the newest value.
  uint32_t load(uint32_t pe, Moment since, Address address, uint32_t size, uint32_t seen) const;
  void store(uint32_t pe, Address address, uint32_t size, uint32_t value);

  // What the PE has stored and not yet written back.
  const DirtyByte* dirty_byte(uint32_t pe, Address address) const;
  std::optional<Address> any_dirty_address(uint32_t pe) const;
  void write_back(uint32_t pe, Address address);

  // An atomic, DMA or the host.
  void write_home(uint32_t pe, Address address, uint32_t size, uint32_t value);

  void acquire(uint32_t pe) { pes_[pe].acquired = next_; }

  // When every PE that goes on acquires, nobody can see an old value any more.
  void forget_history() { history_.clear(); }

 private:
  static constexpr Address kBlockBytes = 16;

  struct Change {
    uint64_t number;
    uint64_t made;  // the number of its store, if it had one
    Address address;
    uint16_t pe;
    uint8_t old_value;
  };

  struct PeView {
    std::unordered_map<Address, DirtyByte> dirty;
    uint64_t acquired = 0;
  };

  void change(uint32_t pe, uint64_t made, Address address, uint8_t value);
  bool home_had(uint32_t pe, Moment since, Address address, uint8_t value) const;
  uint8_t load_byte(uint32_t pe, Moment since, Address address, uint8_t seen) const;

  MainMemory& homes_;
  std::vector<PeView> pes_;
  uint64_t next_ = 0;
  std::unordered_map<Address, std::vector<Change>> history_;  // by block, oldest first
};

}  // namespace paag
