// The machine's basic quantities.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>

namespace paag {

using Cycle = uint64_t;
using Address = uint32_t;

inline constexpr Cycle kNever = std::numeric_limits<Cycle>::max();
inline constexpr uint32_t kWordBytes = 4;
inline constexpr uint32_t kKiB = 1024;
inline constexpr uint32_t kMiB = kKiB * kKiB;

struct PeCoord {
  int row = 0;
  int col = 0;
  auto operator<=>(const PeCoord&) const = default;
};

constexpr uint64_t round_up(uint64_t value, uint64_t step) {
  return (value + step - 1) / step * step;
}

}  // namespace paag
