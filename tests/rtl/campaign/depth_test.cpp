// Logic depth, on netlists small enough to count by eye.
#include "rtl_cosim/synthesis/depth.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/error.h"

namespace paag {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// `top` has the given cells and names net 2 state_q. `pair` is two gates in a row.
std::vector<ModuleFigures> measure_top(const std::string& cells) {
  return measure(read_netlist(R"({"modules": {
    "pair$top.u": {
      "ports": {"a_i": {"direction": "input", "bits": [2]}, "y_o": {"direction": "output", "bits": [4]}},
      "netnames": {"a_i": {"bits": [2]}, "y_o": {"bits": [4]}},
      "cells": {"g": {"type": "$_NOT_", "connections": {"A": [2], "Y": [3]}},
                "h": {"type": "$_AND_", "connections": {"A": [3], "B": ["1"], "Y": [4]}}}},
    "top": {"ports": {}, "netnames": {"state_q": {"bits": [2]}}, "cells": {)" +
                              cells + "}}}}"),
                 "top");
}

TEST(Depth, FollowsAPathThroughInstancesAndStopsAtRegisters) {
  const auto figures = measure_top(R"(
    "u": {"type": "pair$top.u", "connections": {"a_i": [2], "y_o": [3]}},
    "v": {"type": "pair$top.u", "connections": {"a_i": [3], "y_o": [4]}},
    "x": {"type": "$_XOR_", "connections": {"A": [2], "B": [4], "Y": [5]}},
    "r": {"type": "$_DFF_P_", "connections": {"D": [5], "Q": [2]}})");
  ASSERT_EQ(figures.size(), 2U);
  const ModuleFigures& pair = figures[0];
  EXPECT_EQ(std::tuple(pair.name, pair.instances, pair.gates, pair.depth_alone, pair.depth),
            std::tuple("pair", 2, 4, 2, 4));
  const ModuleFigures& top = figures[1];
  EXPECT_EQ(std::tuple(top.gates, top.flip_flops, top.depth), std::tuple(1, 1, 5));
  EXPECT_EQ(top.path,
            "    0 state_q\n    0 u.a_i\n    2 u.y_o\n    2 v.a_i\n    4 v.y_o\n    5 state_q\n");
}

TEST(Depth, ChargesAnEnableAsAMultiplexer) {
  const auto figures = measure_top(R"(
    "n": {"type": "$_NOT_", "connections": {"A": [2], "Y": [3]}},
    "r": {"type": "$_DFFE_PP_", "connections": {"D": [2], "E": [3], "Q": [2]}})");
  EXPECT_EQ(figures[0].depth, 3U);
}

TEST(Depth, ChargesAMemoryReadAsADecoderAndATree) {
  const auto figures = measure_top(R"(
    "m": {"type": "$mem_v2",
          "parameters": {"WIDTH": 1, "SIZE": 16, "ABITS": 4, "RD_PORTS": 1, "WR_PORTS": 0},
          "connections": {"RD_ADDR": [2, 3, 4, 5], "RD_DATA": [6]}})");
  // An inverter, 2 levels of AND, the mask, and 4 levels of OR.
  EXPECT_EQ(figures[0].depth, 8U);
  EXPECT_EQ(figures[0].memory_bits, 16U);
}

TEST(Depth, RefusesLatchesLoopsAndUnmappedCells) {
  const auto refusal = [](const std::string& cell, const char* message) {
    EXPECT_THAT([&] { measure_top(cell); }, ThrowsMessage<InputError>(HasSubstr(message)));
  };
  refusal(R"("l": {"type": "$_DLATCH_P_", "connections": {"Q": [2]}})", "a latch, state_q");
  refusal(R"("n": {"type": "$_NOT_", "connections": {"A": [2], "Y": [2]}})", "loop");
  refusal(R"("d": {"type": "$div", "connections": {}})", "$div");
}

}  // namespace
}  // namespace paag
