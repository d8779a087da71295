// How a graph is mapped, and what its runs cost.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "support/types.h"

namespace paag::vx {

enum class Strategy { Auto, Data, Pipeline, Combined };
inline constexpr std::array kStrategyNames{"auto", "data", "pipeline", "combined"};

struct NodeCost {
  std::string title;
  bool charged = true;  // false on the host
  Cycle cycles = 0;
};

struct FrameCost {
  Cycle cycles = 0;
  Cycle launch_cycles = 0;
  uint64_t dram_bytes = 0;
  std::vector<NodeCost> nodes;
};

struct GraphRecord {
  std::string name;
  Strategy strategy = Strategy::Auto;
  std::string placement;
  FrameCost last_frame;
  std::vector<FrameCost> frames;  // only for --stats
};

}  // namespace paag::vx
