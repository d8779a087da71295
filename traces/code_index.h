// The function and the source line of an instruction.
#pragma once

#include <string>
#include <vector>

#include "isa/source_map.h"

namespace paag {

class CodeIndex {
 public:
  explicit CodeIndex(const Program& program) : program_(program) {}

  // Null for code without lines. It lasts until the next call.
  const SourceRow* row_at(Address pc);

  // "sobel.c:18", or "".
  std::string line_at(Address pc);

 private:
  const Program& program_;
  std::vector<SourceRow> rows_;
  size_t known_symbols_ = SIZE_MAX;  // a host library may add code
};

}  // namespace paag
