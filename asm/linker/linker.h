// The static linker, in process.
#pragma once

#include <string>
#include <vector>

namespace paag {

// An ELF object or an archive of them.
struct LinkInput {
  std::string name;  // for messages
  std::string bytes;
};

// Gives the bytes of an executable that starts at `_start`, or throws InputError.
//
// An archive gives only the members that define a missing symbol, wherever it stands in the list;
// of two that do, the first wins. What `_start` cannot reach is dropped, but for the global
// variables of the objects, which the host may look up by name.
std::string link(const std::vector<LinkInput>& inputs);

}  // namespace paag
