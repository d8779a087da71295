// The primitives that a `Math` applies to each byte or half of two words. Hosts have these too.
#pragma once

#include <array>
#include <cstdint>

namespace paag {

// A comparison gives all ones or zero.
// clang-format off
enum class Each : uint8_t {
  Add, Sub, AddSaturated, SubSaturated, Mul, MulHigh, Min, Max, Equal, Less, ShiftLeft, ShiftRight,
};
// clang-format on

// For each byte of a result, from the lowest: 0 to 3 for one of a, 4 to 7 for one of b.
using BytePicks = std::array<int, 4>;

}  // namespace paag
