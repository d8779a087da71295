// From a stopped PE back to the line of source that it was running.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "isa/instruction.h"
#include "isa/program.h"

namespace paag {

struct ThreadState {
  Address pc = 0;
  std::array<uint32_t, kFirstChannel> registers{};
};

class SourceMap {
 public:
  using WordReader = std::function<std::optional<uint32_t>(Address)>;

  explicit SourceMap(const Program& program);
  ~SourceMap();

  // "sobel.c:18". Library code has no lines, so there it is "in memcpy, called from sobel.c:18".
  std::string describe(ThreadState thread, const WordReader& read_word) const;

 private:
  struct Dwarf;

  const Program& program_;
  std::unique_ptr<Dwarf> dwarf_;
};

}  // namespace paag
