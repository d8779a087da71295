#include "traces/page/table.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"
#include "traces/page/html.h"

namespace paag {

Cell count_cell(uint64_t count) { return {with_commas(count), static_cast<double>(count)}; }

Cell share_cell(double share) { return {fmt::format("{:.1f}%", 100 * share), share}; }

std::string sortable_table(std::span<const std::string> headings, std::span<const TableRow> rows) {
  std::string html = R"(<div class="scroll"><table class="sortable"><thead><tr>)";
  for (size_t column = 0; column < headings.size(); ++column) {
    const bool has_numbers = std::ranges::any_of(rows, [&](const TableRow& row) {
      return column < row.cells.size() && row.cells[column].value;
    });
    html += fmt::format("<th{}><button>{}</button></th>", has_numbers ? R"( class="number")" : "",
                        escape(headings[column]));
  }
  html += "</tr></thead><tbody>\n";
  for (const TableRow& row : rows) {
    html += row.marked ? R"(<tr class="marked">)" : "<tr>";
    for (const auto& [text, value] : row.cells) {
      html += value ? fmt::format(R"(<td data-value="{}">)", *value) : "<td>";
      html += escape(text) + "</td>";
    }
    html += "</tr>\n";
  }
  html += "</tbody></table></div>\n";
  return html;
}

}  // namespace paag
