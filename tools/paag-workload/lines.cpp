#include "tools/paag-workload/lines.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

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

}  // namespace

void for_each_line(const std::filesystem::path& path,
                   const std::function<void(std::string_view, std::string_view)>& take) {
  const std::string file = read_file(path, size_t{1} << 30);
  std::string_view rest = without_byte_order_mark(file);
  if (rest.find('\0') != std::string_view::npos) {
    throw InputError("'{}' is binary or UTF-16; save it as UTF-8 text", path.string());
  }
  for (size_t number = 1; !rest.empty(); ++number) {
    const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    take(rest.substr(0, end), fmt::format("{}:{}", path.native(), number));
    rest.remove_prefix(end);
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : !rest.empty());
  }
}

Fields split_fields(std::string_view line) {
  std::string_view separators = " \t";
  for (const std::string_view stronger : {",", ";"}) {
    if (find_unquoted(line, stronger, 0) < line.size()) separators = stronger;
  }
  Fields fields;
  for (size_t begin = 0; begin <= line.size();) {
    const size_t end = find_unquoted(line, separators, begin);
    if (separators.size() == 1 || end > begin) {
      fields.push_back(trimmed(line.substr(begin, end - begin), " \t\""));
    }
    begin = end + 1;
  }
  return fields;
}

bool has_no_data(const Fields& fields) {
  return std::ranges::all_of(fields, &std::string_view::empty) ||
         (fields.front().starts_with('#') && !is_failed_cell(fields.front()));
}

bool is_heading(std::string_view field) {
  const std::string_view bare = trimmed(field, "+-.$(");
  return !as_number(field) && !is_failed_cell(field) && bare.find_first_of("0123456789") != 0;
}

double parse_number(std::string_view text, std::string_view where) {
  const std::optional<double> value = as_number(text);
  if (value && std::isfinite(static_cast<float>(*value))) return *value;
  const bool has_comma = text.find(',') != std::string_view::npos;
  throw InputError("{}: '{:.40}' is not a {}{}", where, text,
                   value ? "finite number of single precision" : "number",
                   has_comma ? "; write it with a decimal point, and no commas" : "");
}

}  // namespace paag::workloads
