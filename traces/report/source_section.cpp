// The profile, by function and beside the source.
#include <fmt/format.h>

#include <cmath>

#include "support/text.h"
#include "traces/code_index.h"
#include "traces/page/html.h"
#include "traces/page/table.h"
#include "traces/report/drawing.h"
#include "traces/source_lines.h"

namespace paag {
namespace {

constexpr uint32_t kLinesAround = 2;
constexpr size_t kMostLineBytes = 200;
constexpr double kLeastOpenShare = 0.02;   // of a file that is shown at first
constexpr double kLeastNamedShare = 0.05;  // of a line's cycles

struct SourceFile {
  std::string path;
  double cycles = 0;
  std::map<uint32_t, ByCause> lines;
};

Cell cycles_cell(double cycles) { return count_cell(std::llround(std::max(cycles, 0.0))); }

// The cells of a line that has cycles: their number, their share, a bar, and the main stalls.
std::string line_figures(const ByCause& cycles, double all, double hottest) {
  std::string bar;
  std::multimap<double, Cause, std::greater<>> stalls;
  for (Cause cause = 0; cause < kIdle; ++cause) {
    if (const double width = 100 * cycles[cause] / hottest; width >= 0.25) {
      bar += fmt::format(R"(<i style="width:{:.1f}%;background:{}"></i>)", width,
                         kCauseColours[cause]);
    }
    const double share = cycles[cause] / cycles.total();
    if (cause != kIssuing && share >= kLeastNamedShare) stalls.emplace(share, cause);
  }
  std::vector<std::string> named;
  for (const auto& [share, cause] : stalls) {
    named.push_back(fmt::format("{:.0f}% {}", 100 * share, cause_name(cause)));
  }
  return fmt::format(R"(<td>{}<td>{:.1f}%<td class="bar">{}<td class="stalls">{})",
                     cycles_cell(cycles.total()).text, 100 * cycles.total() / all, bar,
                     fmt::join(named, ", "));
}

std::string listing(const SourceFile& file, double all, double hottest) {
  const std::vector<std::string> lines = read_source_lines(file.path);
  std::string rows;
  uint32_t next = 1;
  const auto add_row = [&](uint32_t number, std::string_view figures) {
    const std::string line = number <= lines.size() ? lines[number - 1] : "";
    rows += fmt::format("<tr{}>{}<td>{}<td><code>{}</code>\n",
                        number > next && next > 1 ? R"( class="gap")" : "", figures, number,
                        escape(line.substr(0, kMostLineBytes)));
    next = number + 1;
  };
  const auto add_plain_rows = [&](uint64_t first, uint64_t end) {
    for (uint64_t number = first; number < end && number <= lines.size(); ++number) {
      add_row(number, "<td><td><td><td>");
    }
  };
  for (const auto& [number, cycles] : file.lines) {
    if (next > 1) add_plain_rows(next, std::min(next + kLinesAround, number));
    add_plain_rows(std::max(next, number - std::min(number, kLinesAround)), number);
    add_row(number, line_figures(cycles, all, hottest));
  }
  add_plain_rows(next, next + kLinesAround);
  return fmt::format(
      R"(<details class="file"{}><summary><b>{}</b>: {:.1f}%{}</summary><div class="wide">)"
      R"(<table class="source"><thead><tr><th>cycles<th>share<th>by cause<th>stalls<th>line<th>)"
      "<tbody>\n{}</table></div></details>\n",
      file.cycles >= kLeastOpenShare * all ? " open" : "", escape(file.path),
      100 * file.cycles / all, lines.empty() ? " (its text cannot be read here)" : "", rows);
}

std::string function_table(const std::map<std::string, ByCause>& functions, double all) {
  std::vector<std::string> headings{"function", "cycles", "share"};
  for (Cause cause = 0; cause < kIdle; ++cause) headings.emplace_back(cause_name(cause));
  std::vector<TableRow> rows;
  for (const auto& [name, cycles] : functions) {
    TableRow row{{{name}, cycles_cell(cycles.total()), share_cell(cycles.total() / all)}};
    for (Cause cause = 0; cause < kIdle; ++cause) row.cells.push_back(cycles_cell(cycles[cause]));
    rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(rows, std::greater{},
                           [](const TableRow& row) { return row.cells[1].value; });
  return sortable_table(headings, rows);
}

}  // namespace

std::string source_section(const ReportedRun& run) {
  CodeIndex index(run.program);
  std::map<std::string, ByCause> functions;
  std::map<std::string, SourceFile> by_path;
  double all = 0;
  double hottest = 0;
  for (const auto& [pc, cycles] : run.profile.entries()) {
    if (cycles.total() <= 0) continue;
    all += cycles.total();
    functions[run.program.function_at(pc)].add(cycles);
    if (const SourceRow* row = index.row_at(pc)) {
      SourceFile& file = by_path[row->path];
      file.cycles += cycles.total();
      file.lines[row->line].add(cycles);
      hottest = std::max(hottest, file.lines[row->line].total());
    }
  }
  std::vector<SourceFile> files;
  for (auto& [path, file] : by_path) files.emplace_back(std::move(file)).path = path;
  std::ranges::stable_sort(files, std::greater{}, &SourceFile::cycles);

  const CodeProfile& profile = run.profile;
  std::string html = fmt::format(
      "<p>Cycles are summed over the PEs, without the idle ones. {}</p>{}",
      profile.exact_cycles() == run.statistics.cycles
          ? "They are <b>exact</b>."
          : fmt::format("They are exact for the first {} cycles of the run, and after those "
                        "<b>sampled</b> in {} short windows, so small figures are rough.",
                        with_commas(profile.exact_cycles()), with_commas(profile.windows())),
      function_table(functions, all));
  for (const SourceFile& file : files) html += listing(file, all, hottest);
  return html;
}

}  // namespace paag
