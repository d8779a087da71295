// Between addresses of code and places in the source.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "isa/source_map.h"
#include "sim/pe/code.h"
#include "tools/debugger/debug_info.h"

namespace paag::debugger {

struct Line {
  std::string_view path;
  uint32_t number = 0;  // 0 for none
  bool operator==(const Line&) const = default;
};

// One function's part in an address. Inlining gives an address several.
struct Site {
  // "blur (edges.c:18)".
  std::string describe() const;

  std::string function;
  Line line;
  Address pc = 0;
  std::vector<const CodeScope*> scopes{};  // the innermost first
};

class Source {
 public:
  explicit Source(const Program& program);

  const Program& program() const { return program_; }
  const SourceMap& map() const { return map_; }
  DebugInfo& info() { return info_; }

  Line line_at(Address pc) const;
  bool starts_statement(Address pc) const;

  // The innermost first; never empty.
  std::vector<Site> sites_at(Address pc) const;

  // Where workers come to FUNCTION, FILE:LINE, a LINE of `usual_path`, or *ADDRESS.
  std::vector<Address> find(std::string_view place, std::string_view usual_path) const;

  // As the file is now; nothing if it has no such line or cannot be read.
  std::optional<std::string_view> text_of(Line line);

 private:
  const SourceRow* row_at(Address pc) const;
  std::vector<Address> find_function(std::string_view name) const;
  std::vector<Address> find_line(std::string_view file, uint64_t number) const;
  Address body_of(const Program::Symbol& function) const;
  bool runs_straight(Address from, Address to) const;

  const Program& program_;
  Code code_;
  SourceMap map_;
  DebugInfo info_;
  std::vector<SourceRow> rows_;
  std::vector<bool> is_target_;  // by instruction: of a branch, jump or call
  std::map<std::string, std::vector<std::string>, std::less<>> files_;
};

}  // namespace paag::debugger
