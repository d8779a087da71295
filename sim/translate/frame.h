// All that translated code sees of its sequencer.
#pragma once

#include "isa/instruction.h"
#include "sim/network/channel.h"
#include "sim/simd/row_controller.h"

namespace paag {

class Sequencer;

// The register file is a row of lanes per register, with more rows for the addresses of an access
// that has missed and for the stacks' floors.
inline constexpr Register kMissedRow = kNoRegister + 1;
inline constexpr Register kStackFloorRow = kMissedRow + 1;
inline constexpr uint32_t kRegisterRows = kStackFloorRow + 1;

struct Frame {
  Cycle now = 0;
  Cycle limit = 0;
  const uint8_t* held_lines = nullptr;
  uint8_t* dcache = nullptr;  // of the first lane
  RowState* row = nullptr;
  LaneMask missing = 0;  // at an Exit::Miss, in SIMD
  Sequencer* sequencer = nullptr;

  // For MIMD, by direction; null at the array's edge. The sequencer wakes the other ends
  // afterwards.
  std::array<ChannelRing*, 4> inbound{};
  std::array<ChannelRing*, 4> outbound{};

  // For SIMD. The first puts the words that have come in the channels' register rows, or gives
  // false if the instruction at `pc` has to wait. The second takes the words, and sends the row
  // kNoRegister.
  using Service = bool (*)(Frame* frame, Cycle now, LaneMask lanes, Address pc);
  Service open_channels = nullptr;
  Service close_channels = nullptr;
  uint32_t stack_size = 0;
};

}  // namespace paag
