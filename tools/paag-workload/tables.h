// Tables of numbers, as spreadsheets and scripts save them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace paag::workloads {

struct Table {
  size_t rows = 0, columns = 0;
  std::vector<float> cells;             // row by row
  std::vector<std::string> headings{};  // in lower case; empty ones if the file has none
};

// In lower case. A name with several spellings has | between them.
using ColumnNames = std::vector<std::string_view>;

// Empty lines, lines that start with #, a line of headings and a first column under no heading are
// skipped. There is at least one row. If the headings have all of `names`, or the first few in
// other places, the table is those columns, in that order. Throws InputError.
Table read_table(const std::filesystem::path& path, const ColumnNames& names = {});

// The same, with exactly a column for each name.
Table read_columns(const std::filesystem::path& path, const ColumnNames& names);

// CSV that reads back exactly, below `headings` if there are any.
std::string format_table(std::span<const float> cells, size_t columns,
                         std::string_view headings = {});

}  // namespace paag::workloads
