// How a launch's work-items are cut into the pieces that workers take.
#pragma once

#include <array>
#include <cstdint>

#include "compiler/opencl/binary.h"

namespace paag::opencl {

inline constexpr uint32_t kMostGroupItems = 256;

using Extent = std::array<uint32_t, 3>;

struct Range {
  uint32_t dimensions = 1;
  Extent offset{};
  Extent global{1, 1, 1};
  Extent local{1, 1, 1};
};

inline uint64_t volume_of(const Extent& extent) {
  return uint64_t{extent[0]} * extent[1] * extent[2];
}

// For a program that leaves it to us: the largest group that still leaves each worker one.
Extent choose_group(const Extent& global, uint32_t workers);

// Gives all of a launch but its addresses. `lanes` neighbouring workers share each piece. What
// `saved_items` keep across meetings fits the scratchpad.
OpenclLaunch cut_into_pieces(const Range& range, opencl_cutting cutting, uint32_t workers,
                             uint32_t lanes, uint32_t saved_items);

}  // namespace paag::opencl
