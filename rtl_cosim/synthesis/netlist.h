// A design as Yosys leaves it: simple gates, flip-flops and whole memories.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace paag {

// An index into Module::nets. Nets 0 and 1 are those constants.
using NetId = uint32_t;
constexpr bool is_constant(NetId net) { return net <= 1; }
using Ports = std::map<std::string, std::vector<NetId>>;

// What a register or memory stores is a net of its own, with no way on to its output.
struct Net {
  std::vector<NetId> sources;
  uint32_t gates = 0;  // between the sources and this net
  std::string name;
  std::string_view cover{};  // of one of Yosys's gates: its truth table, as in BLIF
};

struct Module {
  struct Instance {
    std::string name;
    std::string module;
    Ports connections;
  };

  std::vector<Net> nets;
  Ports inputs;
  Ports outputs;
  std::vector<Instance> instances;

  // Without those of the instances.
  uint64_t gates = 0;
  uint64_t flip_flops = 0;
  uint64_t memory_bits = 0;
};

using Netlist = std::map<std::string, Module>;

// Reads Yosys's JSON. Throws InputError for a latch, or any cell that has no known depth.
Netlist read_netlist(std::string_view json);

// The name in the source: Yosys adds "$" and the path of an instance.
std::string source_name(const std::string& module);

}  // namespace paag
