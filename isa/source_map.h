// From a stopped PE back to the line of source that it was running.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "isa/instruction.h"
#include "isa/program.h"

namespace paag {

struct ThreadState {
  Address pc = 0;
  std::array<uint32_t, kFirstChannel> registers{};
};

// Instructions that come from one line. Line 0 stands for several lines, or none.
struct SourceRow {
  Address begin = 0;
  Address end = 0;
  std::string path;
  uint32_t line = 0;
  bool is_statement = false;  // the compiler recommends a stop at `begin`
  bool ends_prologue = false;
};

class SourceMap {
 public:
  using WordReader = std::function<std::optional<uint32_t>(Address)>;

  explicit SourceMap(const Program& program);
  ~SourceMap();

  // "sobel.c:18". Library code has no lines, so there it is "in memcpy, called from sobel.c:18".
  std::string describe(ThreadState thread, const WordReader& read_word) const;

  // In order of address.
  std::vector<SourceRow> rows() const;

  // The thread, then each caller at its call, with the registers that a call keeps.
  std::vector<ThreadState> frames(ThreadState thread, const WordReader& read_word) const;
  static constexpr size_t kMostFrames = 64;

 private:
  struct Dwarf;

  const Program& program_;
  std::unique_ptr<Dwarf> dwarf_;
};

}  // namespace paag
