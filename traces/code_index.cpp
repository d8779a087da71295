#include "traces/code_index.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace paag {

const SourceRow* CodeIndex::row_at(Address pc) {
  const size_t symbols = program_.symbols().size();
  if (std::exchange(known_symbols_, symbols) != symbols) rows_ = SourceMap(program_).rows();
  auto row = std::ranges::upper_bound(rows_, pc, {}, &SourceRow::begin);
  if (row == rows_.begin() || pc >= std::prev(row)->end) return nullptr;
  --row;
  // An instruction that was merged from several lines has line 0. The one before it is near.
  while (row->line == 0 && row != rows_.begin() && std::prev(row)->end == row->begin) --row;
  return row->line == 0 ? nullptr : &*row;
}

std::string CodeIndex::line_at(Address pc) {
  const SourceRow* row = row_at(pc);
  if (row == nullptr) return "";
  return fmt::format("{}:{}", std::filesystem::path(row->path).filename().string(), row->line);
}

}  // namespace paag
