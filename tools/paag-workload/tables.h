// Text files as users save them: lines, and tables of numbers.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace paag::workloads {

// All throw InputError, naming the file and the line.

// Without a byte-order mark, and without line ends of either kind.
std::vector<std::string> read_lines(const std::filesystem::path& path);

// A finite number that is all of `text`. `where` begins the refusal.
double parse_number(std::string_view text, std::string_view where);

// Parted by semicolons, else by commas, else by runs of blanks, but not within quotes.
void split_fields(std::string_view line, std::vector<std::string_view>& fields);

struct Table {
  size_t rows = 0, columns = 0;
  std::vector<float> cells;  // row by row
};

// Numbers in such fields. Empty lines, lines that start with #, and a first line of
// headings are skipped. There is at least one row, and all are of one length: `columns`, unless 0.
Table read_table(const std::filesystem::path& path, size_t columns = 0);

// CSV that reads back exactly, below `headings` if there are any.
std::string format_table(std::span<const float> cells, size_t columns,
                         std::string_view headings = {});

}  // namespace paag::workloads
