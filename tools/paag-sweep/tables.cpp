#include "tools/paag-sweep/tables.h"

#include "tools/paag-sweep/json.h"
#include "tools/paag-sweep/measures.h"
#include "traces/page/html.h"

namespace paag::sweep {
namespace {

constexpr int kResultsVersion = 1;

struct Column {
  std::string name;
  bool is_number;
  std::function<std::string(const Row&)> text;  // empty if the row has none
};

std::vector<Column> columns_of(const Results& results) {
  std::vector<Column> columns{
      {"workload", false, [](const Row& row) { return row.value("workload"); }}};
  for (const std::string& name : results.plan().axis_names) {
    const bool is_number =
        std::ranges::all_of(results.plan().workloads, [&](const Workload& workload) {
          const auto axis = std::ranges::find(workload.axes, name, &Axis::name);
          return axis == workload.axes.end() || axis->is_numeric();
        });
    columns.push_back({name, is_number, [&name](const Row& row) { return row.value(name); }});
  }
  columns.push_back({"status", true, [](const Row& row) { return std::to_string(row.status); }});

  // Those beyond the common ones were added as runs happened to end.
  Words measures = results.columns();
  std::sort(measures.begin() + common_measures().size(), measures.end());
  for (const std::string& name : measures) {
    columns.push_back({name, true, [&results, name](const Row& row) {
                         const double value = results.measure(row, name);
                         return std::isnan(value) ? "" : number_text(value);
                       }});
    if (name != "area_mm2") continue;
    columns.push_back({"pareto", true, [](const Row& row) { return row.on_front ? "1" : "0"; }});
    if (results.has_means()) {
      columns.push_back(
          {"pareto_of_means", true, [&means = results.means()](const Row& row) {
             const auto mean = std::ranges::lower_bound(means, row.point, {}, &Row::point);
             return mean != means.end() && mean->point == row.point && mean->on_front ? "1" : "0";
           }});
    }
    columns.push_back({"reason", false, [](const Row& row) { return row.reason; }});
  }
  columns.push_back({"run", false, [](const Row& row) { return row.run; }});
  return columns;
}

}  // namespace

std::string csv_line(const Words& cells) {
  std::string line;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) line += ',';
    const bool like_formula =
        llvm::StringRef(cell).ltrim(' ').find_first_of("=+-@\t\r\n") == 0 && !as_number(cell);
    // Where the comma is the decimal mark, spreadsheets split at semicolons.
    const char* quote = cell.find_first_of(",;\t\"\r\n") == std::string::npos ? "" : "\"";
    line += quote;
    if (like_formula) line += '\'';
    for (const char c : as_utf8(cell)) line.append(c == '"' ? 2 : 1, c);
    line += quote;
  }
  return line + '\n';
}

std::string results_csv(const Results& results) {
  const std::vector<Column> columns = columns_of(results);
  Words cells(columns.size());
  std::ranges::transform(columns, cells.begin(), &Column::name);
  std::string text = csv_line(cells);
  for (const Row& row : results.rows()) {
    std::ranges::transform(columns, cells.begin(),
                           [&](const Column& column) { return column.text(row); });
    text += csv_line(cells);
  }
  return text;
}

std::string results_json(const Results& results) {
  const std::vector<Column> columns = columns_of(results);
  std::string text;
  llvm::raw_string_ostream stream(text);
  json::OStream out(stream, 1);
  const auto write_row = [&](const Row& row) {
    for (const Column& column : columns) {
      const std::string cell = column.text(row);
      out.attributeBegin(column.name);
      if (!column.is_number && !cell.empty()) {
        out.value(as_utf8(cell));
      } else {
        out.rawValue(cell.empty() ? "null" : number_text(*as_number(cell)));
      }
      out.attributeEnd();
    }
    out.attribute("command", as_utf8(row.command));
  };
  out.object([&] {
    out.attribute("version", kResultsVersion);
    out.attribute("title", as_utf8(results.plan().title));
    out.attribute("simulator", PAAG_VERSION);
    out.attribute("axes", results.plan().axis_names);
    out.attribute("objectives", results.plan().objectives);
    out.attributeArray("rows", [&] {
      for (const Row& row : results.rows()) out.object([&] { write_row(row); });
    });
  });
  return text + '\n';
}

}  // namespace paag::sweep
