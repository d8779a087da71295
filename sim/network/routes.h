// XY routing in a grid whose routers' inputs lie in one array, port by port and row by row.
#pragma once

#include <array>
#include <vector>

#include "isa/instruction.h"
#include "sim/place.h"

namespace paag {

class Routes {
 public:
  static constexpr uint32_t kLocal = kNoDirection;
  static constexpr uint32_t kPorts = kLocal + 1;

  // A router's place as one number, so that the way to another follows from their difference.
  using Key = uint16_t;
  static Key key_of(Place place) { return place.row | place.col << 8; }
  static Place place_of(Key key) { return Place::of({key & 0xff, key >> 8}); }

  explicit Routes(Place grid)
      : neighbours_{-int{grid.cols}, 1, grid.cols, -1, 0},
        middle_(key_of(Place::of(grid.last()))),
        towards_(2 * middle_ + 1) {
    for (int rows = 1 - grid.rows; rows < grid.rows; ++rows) {
      for (int cols = 1 - grid.cols; cols < grid.cols; ++cols) {
        const uint32_t across = rows == 0 ? kLocal : uint32_t{rows > 0 ? kSouth : kNorth};
        const uint32_t output = cols == 0 ? across : uint32_t{cols > 0 ? kEast : kWest};
        towards_[middle_ + rows + cols * 256] = static_cast<int16_t>(to_link(output));
      }
    }
  }

  // From a router's first input: to that of the router beyond a port, to the input that an output
  // feeds, and to the one on the way to a single router.
  int to_router(uint32_t port) const { return neighbours_[port] * static_cast<int>(kPorts); }
  int to_link(uint32_t output) const {
    return to_router(output) + static_cast<int>(output == kLocal ? kLocal : output ^ 2U);
  }
  int towards(Key at, Place to) const { return towards_[middle_ + key_of(to) - at]; }

  // For a multicast: a bit for each output.
  static uint32_t outputs(Key key, uint32_t input, Place to) {
    const auto if_so = [](bool wanted, uint32_t output) { return uint32_t{wanted} << output; };
    const Place at = place_of(key);
    const uint32_t row = at.row - to.row;
    const uint32_t col = at.col - to.col;
    const PeCoord last = to.last();
    const uint32_t along = if_so(at.col < last.col, kEast) | if_so(at.col > to.col, kWest);
    const uint32_t across = if_so(at.row < last.row, kSouth) | if_so(at.row > to.row, kNorth) |
                            if_so(row < to.rows, kLocal);
    const uint32_t outputs = along | (across & -uint32_t{col < to.cols});
    if (input == kLocal) return outputs;
    const bool has_turned = input == kNorth || input == kSouth;
    return outputs & ~(1U << input | if_so(has_turned, kEast) | if_so(has_turned, kWest));
  }

 private:
  std::array<int, kPorts> neighbours_;
  size_t middle_;
  std::vector<int16_t> towards_;
};

}  // namespace paag
