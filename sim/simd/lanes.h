// Sets of the lanes of a SIMD row.
#pragma once

#include <bit>
#include <cstdint>

namespace paag {

using LaneMask = uint64_t;
inline constexpr uint32_t kMostLanes = 64;

constexpr LaneMask lane_bit(uint32_t lane) { return LaneMask{1} << lane; }
constexpr LaneMask all_lanes(uint32_t width) { return ~LaneMask{0} >> (kMostLanes - width); }

// Arrays of lanes are padded to a length that the host's vectors divide.
constexpr uint32_t vector_width(uint32_t width) { return std::bit_ceil(width); }

// for (uint32_t lane : Lanes{mask}), from west to east.
struct Lanes {
  LaneMask mask;

  Lanes begin() const { return *this; }
  static Lanes end() { return {0}; }
  uint32_t operator*() const { return std::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  bool operator==(const Lanes&) const = default;
};

}  // namespace paag
