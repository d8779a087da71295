// Collects what is wrong with a link, to report it all at once and with source lines.
#pragma once

#include <llvm/ADT/StringSet.h>

#include <optional>
#include <string>
#include <vector>

#include "asm/linker/input_object.h"

namespace llvm {
class DWARFContext;
}

namespace paag::linker {

struct Place {
  const InputSection* section;  // none for an absolute symbol
  uint32_t offset;
};

class Problems {
 public:
  // Each name is reported once.
  void add_undefined(const Symbol& symbol, Place reference);
  void add_duplicate(const Symbol& first, const Symbol& second);
  void add_bad_reference(const Symbol& symbol, Place reference, const std::string& cause);

  // Throws InputError if there are any. The lines come from the executable, since LLVM reads the
  // DWARF of an unknown machine only once it is relocated.
  void report(const std::string& executable) const;

 private:
  struct Problem {
    Place place;
    std::string message;
    std::optional<Place> named_last = std::nullopt;
  };

  std::string list(llvm::DWARFContext* dwarf) const;

  std::vector<Problem> problems_;
  llvm::StringSet<> undefined_;
};

}  // namespace paag::linker
