// The static linker, in process.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/abi/machine.h"

namespace paag {

// An ELF object or an archive of them.
struct LinkInput {
  std::string name;  // for messages
  std::string bytes;
};

// The objects of a link that hold their IR.
struct WholeProgram {
  struct Part {
    std::string name;
    std::string_view ir;
    std::vector<std::string> replaced = {};  // definitions to which the link prefers another
  };

  std::vector<Part> parts;
  std::set<std::string> visible;  // the symbols that other code or the host may name
};

// Gives one object that takes the place of all the parts.
using LinkOptimiser = std::function<std::string(const WholeProgram&)>;

// A part that is loaded beside a running program has its own.
struct LinkPlacement {
  uint32_t code_address = PAAG_TEXT_BASE;
  std::string entry_symbol = "_start";
};

// Gives the bytes of an executable that starts at the entry symbol, or throws InputError.
//
// An archive gives only the members that define a missing symbol, wherever it stands in the list;
// of two that do, the first wins. What the entry cannot reach is dropped, but for the global
// variables of the objects, which the host may look up by name.
std::string link(const std::vector<LinkInput>& inputs, const LinkOptimiser& optimise = {},
                 const LinkPlacement& placement = {});

}  // namespace paag
