// The parts that energy and area are given for, and what each is made of.
#pragma once

#include <array>
#include <numeric>
#include <string_view>

#include "config/settings.h"

namespace paag {

// Dram and Leakage have energy alone, and Other has area alone.
enum class Component : uint8_t {
  Arithmetic,
  Registers,
  Control,
  InstructionCaches,
  DataCaches,
  Scratchpads,
  Channels,
  Network,
  SharedCache,
  Other,
  Dram,
  Leakage,
};

inline constexpr std::array<std::string_view, 12> kComponentNames{
    "arithmetic",   "registers",   "control",  "instruction_caches",
    "data_caches",  "scratchpads", "channels", "network",
    "shared_cache", "other",       "dram",     "leakage"};

struct ByComponent {
  std::array<double, kComponentNames.size()> values{};

  double& operator[](Component component) { return values.at(static_cast<size_t>(component)); }
  double operator[](Component component) const { return values.at(static_cast<size_t>(component)); }
  double total() const { return std::reduce(values.begin(), values.end()); }
};

// How many of each part a machine has.
struct Floorplan {
  explicit Floorplan(const Settings& settings);

  double pes;
  double cluster_rows;  // of the grid of clusters
  double cluster_cols;
  double clusters;
  double row_controllers;
  double dma_engines;
  double sequencers;
  double channels;
  double links;  // of one network, each way counted
  double router_inputs;
};

// Logic is what Yosys counted in the default machine, times the parts that this one has. Memories
// follow from the settings.
struct Inventory {
  explicit Inventory(const Settings& settings);

  ByComponent gates;
  ByComponent flip_flops;
  ByComponent memory_bits;
};

inline constexpr uint32_t kRegisterFileBytes = 256;  // of one thread

}  // namespace paag
