// The contents of memory as its homes hold them, and the map of which addresses exist.
#pragma once

#include <cstring>
#include <optional>

#include "config/settings.h"
#include "isa/program.h"
#include "kernels/abi/machine.h"
#include "support/types.h"
#include "support/zeroed_memory.h"

namespace paag {

inline uint32_t read_value(const uint8_t* bytes, uint32_t size) {
  if (size == 1) return *bytes;
  uint16_t half = 0;
  uint32_t word = 0;
  if (size == 2) return std::memcpy(&half, bytes, 2), half;
  return std::memcpy(&word, bytes, 4), word;
}

inline void write_value(uint8_t* bytes, uint32_t size, uint32_t value) {
  if (size == 1) *bytes = value;
  if (size == 2) std::memcpy(bytes, &value, 2);
  if (size == 4) std::memcpy(bytes, &value, 4);
}

// The usual line is worth a copy with no call.
inline void copy_line_part(uint8_t* to, const uint8_t* from, uint32_t size) {
  size == 32 ? std::memcpy(to, from, 32) : std::memcpy(to, from, size);
}

struct Stack {
  Address floor = 0;
  uint32_t size = 0;

  Address top() const { return floor + size; }
  bool admits(Address pointer) const { return pointer - floor <= size; }
};

class MainMemory {
 public:
  // With `loads_code`, all the addresses at which code may lie are read-only.
  MainMemory(const Settings& settings, const Program& program, bool loads_code = false);
  void load(const Program& program);

  uint8_t* at(Address address) const { return bytes_.data() + address; }

  bool readable(Address address) const { return spans(PAAG_TEXT_BASE, address, 1); }
  bool writable(Address address) const { return spans(data_begin_, address, 1); }
  bool readable(Address address, uint64_t size) const {
    return spans(PAAG_TEXT_BASE, address, size);
  }
  bool writable(Address address, uint64_t size) const { return spans(data_begin_, address, size); }

  // The end of a message about an aligned access that is not allowed.
  const char* why_not(Address address) const;

  // Zeroed bytes at a multiple of 64, after those of the last call, or nothing if the heap is full.
  std::optional<Address> grow_heap(uint64_t size);

  Address heap_end() const { return heap_end_; }
  Address mapped_end() const { return mapped_end_; }
  Address stacks_floor() const { return stacks_floor_; }

  Stack serial_stack() const { return {kStacksTop - serial_stack_size_, serial_stack_size_}; }
  Stack worker_stack(uint32_t worker) const;

 private:
  static constexpr Address kStacksTop = 0xffff0000;

  bool spans(Address lowest, Address address, uint64_t size) const {
    return (address >= lowest && address + size <= mapped_end_) ||
           (address >= stacks_floor_ && address + size <= kStacksTop);
  }

  ZeroedMemory bytes_{size_t{1} << 32};
  Address data_begin_;
  Address heap_end_;
  Address heap_limit_;
  Address mapped_end_;
  uint32_t serial_stack_size_;
  uint32_t worker_stack_size_;
  uint32_t scratchpad_bytes_;
  Address stacks_floor_;
};

}  // namespace paag
