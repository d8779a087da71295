// All that translated code sees of its sequencer.
#pragma once

#include <array>

#include "isa/instruction.h"
#include "sim/simd/row_controller.h"

namespace paag {

class Sequencer;
struct Frame;
struct Pe;

// The register file is a row of lanes per register, with one more row for the stacks' floors.
inline constexpr Register kStackFloorRow = kNoRegister + 1;
inline constexpr uint32_t kRegisterRows = kStackFloorRow + 1;

// What translated code calls. A false result means that the instruction cannot issue at `now`.
struct Services {
  using Call = bool (*)(Frame* frame, Cycle now, LaneMask lanes, Address pc);

  Call open_channels;              // puts the words that have come in the channels' register rows
  Call close_channels;             // takes them, and sends the row kNoRegister
  std::array<Call, 3> load_lanes;  // by log2 of the size; on `addresses` and `values`
  std::array<Call, 3> store_lanes;
};

struct Frame {
  Cycle now = 0;
  Cycle limit = 0;
  const uint8_t* held_lines = nullptr;
  uint8_t* dcache = nullptr;  // of the first lane
  RowState* row = nullptr;
  const Services* services = nullptr;
  Sequencer* sequencer = nullptr;
  Pe* pes = nullptr;
  uint32_t stack_size = 0;
  std::array<uint32_t, kMostLanes> addresses{};
  std::array<uint32_t, kMostLanes> values{};
};

}  // namespace paag
