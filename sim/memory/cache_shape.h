// How a set-associative cache finds an address's place.
#pragma once

#include <bit>

#include "support/types.h"

namespace paag {

// No line starts here, and no access, even a misaligned one, rounds down to it.
inline constexpr Address kNoLine = ~Address{0};

// Spreads consecutive numbers over the high bits of their product with it.
inline constexpr uint32_t kGoldenRatio = 0x9e3779b1;

// A slot of a data cache.
struct CacheTag {
  Address loadable;  // the line's address if all its bytes are valid, else kNoLine
  Address storable;  // the line's address if it is dirty, else kNoLine
  Cycle last_use;    // of a load or store, which is never in cycle 0; 0 while it is empty

  Address line() const { return loadable & storable; }
};

struct CacheShape {
  CacheShape(uint32_t kib, uint32_t way_count, uint32_t line_size)
      : line_bytes(line_size),
        line_shift(std::countr_zero(line_size)),
        ways(way_count),
        sets(kib * kKiB / line_size / way_count) {}

  uint32_t lines() const { return sets * ways; }
  Address line_of(Address address) const { return address & ~(line_bytes - 1); }
  uint32_t offset_of(Address address) const { return address & (line_bytes - 1); }
  uint32_t set_of(Address address) const { return address >> line_shift & (sets - 1); }

  // Slots are numbered set by set.
  uint32_t first_slot(Address address) const { return set_of(address) * ways; }

  uint32_t line_bytes;
  uint32_t line_shift;
  uint32_t ways;
  uint32_t sets;
};

}  // namespace paag
