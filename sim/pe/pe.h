// What a PE keeps in either mode. A Sequencer, its own or its row's, drives it.
#pragma once

#include <array>

#include "isa/instruction.h"
#include "sim/counters.h"
#include "sim/memory/column_controller.h"
#include "sim/memory/data_cache.h"
#include "sim/network/channel.h"

namespace paag {

struct Pe {
  Pe(const Settings& settings, uint32_t number, DataCache cache, const ColumnController& controller)
      : dcache(cache),
        column(controller),
        inbound{Channel(settings), Channel(settings), Channel(settings), Channel(settings)},
        index(number),
        coord{static_cast<int>(number / settings.array_cols),
              static_cast<int>(number % settings.array_cols)} {}

  DataCache dcache;
  DataCache::Need need;  // of the access that waits
  const ColumnController& column;
  Counters counters;  // without those that its sequencers keep
  std::array<Channel, 4> inbound;
  std::array<Channel*, 4> outbound{};  // null at the array's edge
  uint32_t index;
  PeCoord coord;
};

constexpr PeCoord neighbour(PeCoord pe, Direction direction) {
  return {pe.row + int{direction == kSouth} - int{direction == kNorth},
          pe.col + int{direction == kEast} - int{direction == kWest}};
}

inline bool is_on_array(PeCoord pe, const Settings& settings) {
  return static_cast<uint32_t>(pe.row) < settings.array_rows &&
         static_cast<uint32_t>(pe.col) < settings.array_cols;
}

}  // namespace paag
