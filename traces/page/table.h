// A table that sorts by the column whose heading is clicked.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace paag {

// Text. With a value it is set to the right and sorts by that; such cells come first.
struct Cell {
  std::string text;
  std::optional<double> value{};
};

struct TableRow {
  std::vector<Cell> cells;
  bool marked = false;  // stands out, as a failure should
};

// "1,204".
Cell count_cell(uint64_t count);

// 0.125 as "12.5%".
Cell share_cell(double share);

std::string sortable_table(std::span<const std::string> headings, std::span<const TableRow> rows);

}  // namespace paag
