#include "tools/paag-sweep/report.h"

#include <fmt/format.h>

#include "support/text.h"
#include "traces/page/html.h"
#include "traces/page/table.h"

namespace paag::sweep {
namespace {

// Browsers take seconds to lay out more.
constexpr size_t kMostShownRows = 2000;

std::string figures_html(std::span<const Figure> figures) {
  std::string html = "<div>\n";
  for (const Figure& shown : figures) html += figure(shown.plot.svg(), shown.name, shown.caption);
  return html + "</div>\n";
}

Cell measure_cell(const std::string& name, double value) {
  if (std::isnan(value)) return {};
  if (name.ends_with("joules")) return {with_prefix(value, "J"), value};
  if (name == "seconds") return {with_prefix(value, "s"), value};
  if (name == "lane_utilisation") return share_cell(value);
  if (value >= 1000 || name.ends_with("cycles")) return count_cell(std::llround(value));
  return {fmt::format("{:.{}f}", value, name == "speedup" ? 2 : 3), value};
}

// Failures and the front come first if not all rows fit.
std::string table_html(const Results& results, RowList rows, size_t most) {
  std::string html;
  if (rows.size() > most) {
    html = fmt::format("<p>These are {} of {} rows; results.csv has all.</p>\n", with_commas(most),
                       with_commas(rows.size()));
    std::ranges::stable_sort(
        rows, {}, [](const Row* row) { return std::pair(!row->on_front, row->status == 0); });
    rows.resize(most);
  }
  const auto any_row = [&](const auto& test) { return std::ranges::any_of(rows, test); };
  Words headings;
  const std::vector<Axis>& axes = rows[0]->space->workload().axes;
  for (const Axis& axis : axes) headings.push_back(axis.name);
  Words measures{"cycles",          "launch_cycles", "serial_cycles", "speedup",
                 "cycles_per_item", "joules",        "area_mm2"};
  for (const std::string& objective : results.plan().objectives) {
    if (!contains(measures, objective)) measures.push_back(objective);
  }
  std::erase_if(measures, [&](const std::string& name) {
    return !any_row([&](const Row* row) { return !std::isnan(results.measure(*row, name)); });
  });
  const bool has_failures = any_row([](const Row* row) { return row->status != 0; });
  headings.emplace_back("result");
  append(headings, measures);
  if (has_failures) headings.emplace_back("reason");

  std::vector<TableRow> lines;
  for (const Row* row : rows) {
    TableRow& line = lines.emplace_back(std::vector<Cell>(), row->status != 0);
    for (const Axis& axis : axes) {
      const std::string value = row->value(axis.name);
      line.cells.push_back({value, as_number(axis.name == "pes" ? row->value("pe_count") : value)});
    }
    line.cells.push_back({row->status != 0 ? fmt::format("failed ({})", row->status)
                          : row->on_front  ? "front"
                                           : "ok"});
    for (const std::string& name : measures)
      line.cells.push_back(measure_cell(name, results.measure(*row, name)));
    if (has_failures) line.cells.push_back({row->reason});
  }
  return html + sortable_table(headings, lines);
}

std::string best_html(const Results& results, const RowList& rows) {
  std::string html;
  const Words& objectives = results.plan().objectives;
  for (size_t i = 0; i < objectives.size(); ++i) {
    // Only the front is looked at, so that ties go to a point that nothing beats.
    const Row* best = nullptr;
    for (const Row* row : rows) {
      if (row->on_front &&
          (best == nullptr || results.costs({&row, 1})[i] < results.costs({&best, 1})[i]))
        best = row;
    }
    if (best == nullptr || best->describe().empty()) break;
    html +=
        fmt::format("<li>Best {}: <b>{}</b>, at {}</li>\n", escape(objectives[i]),
                    escape(measure_cell(objectives[i], results.measure(*best, objectives[i])).text),
                    escape(best->describe()));
  }
  return html.empty() ? "" : "<ul>\n" + html + "</ul>\n";
}

std::string introduction(const Results& results, bool is_complete) {
  const Plan& plan = results.plan();
  const size_t failed = results.rows().size() - std::ranges::count(results.rows(), 0, &Row::status);
  const std::string method =
      plan.method == Plan::Method::Grid
          ? "a full grid"
          : fmt::format("a {} with seed {}",
                        plan.method == Plan::Method::Sample ? "random sample" : "search",
                        plan.seed);
  return fmt::format(
      "<p>{}{} points of {}; {} failed. A point is on the <b>front</b> if no other is as good in "
      "all of {} "
      "and better in one. A speedup is the launch cycles of the fastest variant on one PE ÷ the "
      "point's. "
      "Energy and area are estimates.</p>\n",
      is_complete ? "" : "<b>This sweep was interrupted.</b> ", with_commas(results.rows().size()),
      method, failed == 0 ? "none" : "<b>" + with_commas(failed) + "</b>",
      escape(fmt::format("{}", fmt::join(plan.objectives, ", "))));
}

}  // namespace

std::string report_page(const Results& results, std::span<const Figure> requested,
                        bool is_complete) {
  std::vector<std::pair<std::string, RowList>> parts;
  if (!results.means().empty()) parts.emplace_back("geometric mean of all workloads", RowList());
  for (const Row& mean : results.means()) parts.back().second.push_back(&mean);
  const Space* space = nullptr;
  for (const Row& row : results.rows()) {
    if (std::exchange(space, row.space) != row.space)
      parts.emplace_back(row.value("workload"), RowList());
    parts.back().second.push_back(&row);
  }

  std::string body = introduction(results, is_complete) + figures_html(requested);
  for (const auto& [name, rows] : parts) {
    RowList good;
    std::ranges::copy_if(rows, std::back_inserter(good),
                         [](const Row* row) { return row->status == 0; });
    const bool is_mean = !results.means().empty() && rows[0] == results.means().data();
    body += fmt::format("<h2>{}</h2>\n", escape(name)) + best_html(results, good) +
            figures_html(draw_usual(is_mean ? "mean" : name, results, good)) +
            table_html(results, rows, std::max<size_t>(kMostShownRows / parts.size(), 200));
  }
  return page(results.plan().title, body);
}

}  // namespace paag::sweep
