// Maps a netlist to two-input gates with ABC, each module once and for speed.
#pragma once

#include <filesystem>

#include "rtl_cosim/synthesis/netlist.h"

namespace paag {

// Yosys's own call of ABC takes all of a module's inputs to come at once, and so buries a late one
// deep in the logic. This one is told when each comes. `work` is a folder for ABC's files.
Netlist map_to_gates(const Netlist& generic, const std::string& top, const std::string& abc,
                     const std::filesystem::path& work);

}  // namespace paag
