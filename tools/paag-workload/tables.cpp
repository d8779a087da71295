#include "tools/paag-workload/tables.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <numeric>

#include "support/error.h"
#include "tools/paag-workload/lines.h"

namespace paag::workloads {
namespace {

class TableReader {
 public:
  explicit TableReader(const ColumnNames& names) : names_(names) {}

  void take(std::string_view line, std::string_view where) {
    Fields fields = split_fields(line);
    if (has_no_data(fields)) return;
    if (fields.back().empty()) fields.pop_back();  // a separator may end the row
    if (table.rows == 0) {
      if (std::ranges::all_of(fields, is_heading)) return take_headings(fields, where);
      if (headings_.size() == 1 && fields.size() == 2 && line.find(',') != line.npos &&
          line.find('.') == line.npos) {
        throw InputError(
            "{}: '{:.40}' is two numbers under one heading; write it with a decimal point, or head "
            "both",
            where, line);
      }
      choose_columns(fields.size());
    }
    if (fields.size() != width_) {
      throw InputError("{}: each row must have {} numbers, and this has {}", where, width_,
                       fields.size());
    }
    for (const size_t column : chosen_) table.cells.push_back(parse_number(fields[column], where));
    ++table.rows;
  }

  Table table;

 private:
  void take_headings(const Fields& fields, std::string_view where) {
    if (!headings_.empty()) {
      throw InputError(
          "{}: '{:.40}' is not a number; there may be one line of headings, so begin any other "
          "with #",
          where, fields.front());
    }
    for (const llvm::StringRef field : fields) headings_.push_back(field.lower());
  }

  // The fields that the first so many names head.
  std::vector<size_t> named_columns() const {
    std::vector<size_t> columns;
    for (const llvm::StringRef spellings : names_) {
      const auto found = std::ranges::find_if(headings_, [&](llvm::StringRef heading) {
        return llvm::is_contained(llvm::split(spellings, '|'), heading);
      });
      if (found == headings_.end()) break;
      columns.push_back(found - headings_.begin());
    }
    return columns;
  }

  void choose_columns(size_t width) {
    width_ = width;
    if (headings_.size() != width) headings_.clear();  // it was a title
    // pandas and R write each row's name first, under no heading.
    const size_t first = !headings_.empty() && headings_.front().empty() ? 1 : 0;
    chosen_.resize(width - first);
    std::iota(chosen_.begin(), chosen_.end(), first);
    const std::vector<size_t> named = named_columns();
    const bool are_in_place = std::equal(named.begin(), named.end(), chosen_.begin());
    if (!named.empty() && (named.size() == names_.size() || !are_in_place)) chosen_ = named;
    table.columns = chosen_.size();
    for (const size_t column : chosen_)
      table.headings.push_back(headings_.empty() ? "" : headings_[column]);
  }

  const ColumnNames& names_;
  std::vector<std::string> headings_;
  size_t width_ = 0;
  std::vector<size_t> chosen_;
};

}  // namespace

Table read_table(const std::filesystem::path& path, const ColumnNames& names) {
  TableReader reader(names);
  for_each_line(path, std::bind_front(&TableReader::take, &reader));
  if (reader.table.rows == 0) {
    throw InputError("'{}' has no numbers parted by commas or blanks", path.string());
  }
  return std::move(reader.table);
}

Table read_columns(const std::filesystem::path& path, const ColumnNames& names) {
  Table table = read_table(path, names);
  if (table.columns == names.size()) return table;
  throw InputError("'{}' must have {} columns, in this order or under these headings: {}",
                   path.string(), names.size(), fmt::join(names, ", "));
}

std::string format_table(std::span<const float> cells, size_t columns, std::string_view headings) {
  std::string text = headings.empty() ? "" : std::string(headings) + '\n';
  for (size_t i = 0; i < cells.size(); i += columns) {
    fmt::format_to(std::back_inserter(text), "{}\n", fmt::join(cells.subspan(i, columns), ","));
  }
  return text;
}

}  // namespace paag::workloads
