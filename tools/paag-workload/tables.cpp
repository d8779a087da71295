#include "tools/paag-workload/tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "support/byte_order_mark.h"
#include "support/error.h"
#include "support/files.h"

namespace paag::workloads {
namespace {

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::optional<double> as_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

size_t find_unquoted(std::string_view line, std::string_view wanted, size_t at) {
  for (bool is_quoted = false; at < line.size(); ++at) {
    is_quoted ^= line[at] == '"';
    if (!is_quoted && std::ranges::count(wanted, line[at]) != 0) break;
  }
  return at;
}

// What a spreadsheet leaves for a value that it could not compute, such as #N/A or #DIV/0!.
bool is_failed_cell(std::string_view field) {
  return field == "#N/A" ||
         (field.size() > 4 && field.starts_with('#') &&
          (field.back() == '!' || field.back() == '?') &&
          std::ranges::none_of(field, [](char letter) { return letter == ' ' || letter >= 'a'; }));
}

// What begins as a number does is none, so that a bad first row is refused and not dropped.
bool is_heading(std::string_view field) {
  const std::string_view bare = trimmed(field, "+-.$(");
  return !as_number(field) && !is_failed_cell(field) && bare.find_first_of("0123456789") != 0;
}

}  // namespace

void split_fields(std::string_view line, std::vector<std::string_view>& fields) {
  std::string_view separators = " \t";
  for (const std::string_view stronger : {",", ";"}) {
    if (find_unquoted(line, stronger, 0) < line.size()) separators = stronger;
  }
  fields.clear();
  for (size_t begin = 0; begin <= line.size();) {
    const size_t end = find_unquoted(line, separators, begin);
    if (separators.size() == 1 || end > begin) {
      fields.push_back(trimmed(line.substr(begin, end - begin), " \t\""));
    }
    begin = end + 1;
  }
}

std::vector<std::string> read_lines(const std::filesystem::path& path) {
  const std::string file = read_file(path, size_t{1} << 30);
  std::string_view rest = without_byte_order_mark(file);
  if (rest.find('\0') != std::string_view::npos) {
    throw InputError("'{}' is binary or UTF-16; save it as UTF-8 text", path.string());
  }
  std::vector<std::string> lines;
  while (!rest.empty()) {
    const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    lines.emplace_back(rest.substr(0, end));
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : !rest.empty());
  }
  return lines;
}

double parse_number(std::string_view text, std::string_view where) {
  const std::optional<double> value = as_number(text);
  if (value && std::isfinite(static_cast<float>(*value))) return *value;
  throw InputError("{}: '{:.40}' is not a {}", where, text,
                   value ? "finite number of single precision" : "number");
}

Table read_table(const std::filesystem::path& path, size_t columns) {
  Table table{.columns = columns, .cells = {}};
  std::vector<std::string_view> fields;
  size_t number = 0;
  bool may_be_headings = true;
  for (const std::string& whole_line : read_lines(path)) {
    ++number;
    const std::string_view line = trimmed(whole_line, " \t");
    split_fields(line, fields);
    if (std::ranges::all_of(fields, &std::string_view::empty)) continue;
    if (line.starts_with('#') && !is_failed_cell(fields.front())) continue;
    if (std::exchange(may_be_headings, false) && std::ranges::all_of(fields, is_heading)) continue;
    if (fields.back().empty()) fields.pop_back();  // a separator may end the row
    const std::string where = fmt::format("{}:{}", path.string(), number);
    if (table.columns == 0) table.columns = fields.size();
    if (fields.size() != table.columns) {
      throw InputError("{}: each row must have {} numbers, and this has {}", where, table.columns,
                       fields.size());
    }
    for (const std::string_view field : fields) table.cells.push_back(parse_number(field, where));
    ++table.rows;
  }
  if (table.rows == 0) {
    throw InputError("'{}' has no numbers parted by commas or blanks", path.string());
  }
  return table;
}

std::string format_table(std::span<const float> cells, size_t columns, std::string_view headings) {
  std::string text = headings.empty() ? "" : std::string(headings) + '\n';
  for (size_t i = 0; i < cells.size(); i += columns) {
    fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(cells.subspan(i, columns), ","));
  }
  return text;
}

}  // namespace paag::workloads
