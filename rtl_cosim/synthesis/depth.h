// Sizes and logic depths, with paths followed across the ports of modules.
#pragma once

#include <string>
#include <vector>

#include "rtl_cosim/synthesis/netlist.h"

namespace paag {

struct ModuleFigures {
  std::string name;
  uint64_t instances = 0;

  // Summed over the instances, without the modules inside them.
  uint64_t gates = 0;
  uint64_t flip_flops = 0;
  uint64_t memory_bits = 0;

  uint32_t depth_alone = 0;  // as if its inputs came from registers
  uint32_t depth = 0;        // of the deepest path of the whole design as far as this module
  std::string path;          // that path: a line for each named signal, with the gates so far
};

// For each net of a module, the gates before it in the instance where it settles last.
using Arrivals = std::vector<uint32_t>;
std::map<std::string, Arrivals> arrivals(const Netlist& netlist, const std::string& top);

// In order of name. Throws InputError for a combinational loop.
std::vector<ModuleFigures> measure(const Netlist& netlist, const std::string& top);

}  // namespace paag
