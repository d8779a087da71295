#include "traces/report/report_page.h"

#include <fmt/format.h>

#include "embedded/report.css.h"
#include "embedded/report.js.h"
#include "support/text.h"
#include "traces/energy/estimate.h"
#include "traces/measures.h"
#include "traces/page/html.h"
#include "traces/page/table.h"
#include "traces/report/drawing.h"

namespace paag {
namespace {

Cell figure_cell(double value, std::string_view unit) { return {with_prefix(value, unit), value}; }

std::string overview(const ReportedRun& run) {
  const Statistics& statistics = run.statistics;
  const Estimator estimator(run.technology, run.settings);
  const Counters launches = during_launches(statistics);
  std::vector<RunPart> parts{
      {"the whole run", statistics.cycles, statistics.total, 1},
      {"serial code", statistics.cycles - launch_cycles(statistics),
       statistics.total.since(launches), 1},
      {"all launches", launch_cycles(statistics), launches, statistics.launches.size()}};
  std::ranges::copy(launch_parts(statistics, run.program), std::back_inserter(parts));
  std::ranges::copy(region_parts(statistics), std::back_inserter(parts));

  const std::vector<std::string> headings{"part",         "times",      "cycles",
                                          "instructions", "IPC",        "lane utilisation",
                                          "DRAM bytes",   "main stall", "energy (est.)"};
  std::vector<TableRow> rows;
  for (const auto& [name, cycles, counters, times] : parts) {
    const ByCause causes(counters);
    const Cause worst =
        std::max_element(causes.begin() + 1, causes.begin() + kIdle) - causes.begin();
    const double ipc = ratio(counters.instructions(), cycles);
    rows.push_back({{{name},
                     count_cell(times),
                     count_cell(cycles),
                     count_cell(counters.instructions()),
                     {fmt::format("{:.2f}", ipc), ipc},
                     share_cell(lane_utilisation(counters)),
                     count_cell(dram_bytes(counters)),
                     {std::string(causes[worst] == 0 ? "" : cause_name(worst))},
                     figure_cell(estimator.energy(counters).total(), "J")}});
  }
  return fmt::format(R"(<pre class="outcome">{}</pre><p>{} cycles are {} at {} MHz.</p>{})",
                     escape(run.outcome), with_commas(statistics.cycles),
                     with_prefix(statistics.cycles / (1e6 * run.settings.array_clock_mhz), "s"),
                     run.settings.array_clock_mhz, sortable_table(headings, rows));
}

std::string energy_section(const ReportedRun& run) {
  const Estimator estimator(run.technology, run.settings);
  const ByComponent energy = estimator.energy(run.statistics.total);
  const ByComponent& area = estimator.area();
  const std::vector<std::string> headings{"component", "energy", "share", "area (mm²)", "share"};
  std::vector<TableRow> rows;
  rows.reserve(kComponentNames.size());
  for (size_t i = 0; i < kComponentNames.size(); ++i) {
    rows.push_back({{{std::string(kComponentNames[i])},
                     figure_cell(energy.values[i], "J"),
                     share_cell(ratio(energy.values[i], energy.total())),
                     {fmt::format("{:.3f}", area.values[i]), area.values[i]},
                     share_cell(ratio(area.values[i], area.total()))}});
  }
  const double seconds = run.statistics.cycles / (1e6 * run.settings.array_clock_mhz);
  return fmt::format(
      "<p>These are <b>estimates</b> for {}: {}, a mean of {}, and {:.2f} mm².</p>{}"
      "<details><summary>The figures behind them</summary><pre>{}</pre></details>",
      escape(run.technology.node), with_prefix(energy.total(), "J"),
      with_prefix(ratio(energy.total(), seconds), "W"), area.total(),
      sortable_table(headings, rows), escape(to_toml(run.technology)));
}

std::string settings_section(const ReportedRun& run) {
  std::vector<std::string> changes;
  for (const SettingInfo& info : all_settings()) {
    if (run.settings.*info.field == Settings().*info.field) continue;
    changes.push_back(fmt::format("{} = {}", info.key, info.text(run.settings)));
  }
  return fmt::format(
      "<p>The default machine{}{}.</p><details><summary>All settings</summary><pre>{}</pre>"
      "</details>",
      changes.empty() ? "" : ", but for ", escape(fmt::to_string(fmt::join(changes, ", "))),
      escape(to_toml(run.settings)));
}

struct PageSection {
  std::string_view id;
  std::string_view heading;
  std::string (*html)(const ReportedRun&);
};

constexpr std::array<PageSection, 9> kPageSections{
    {{"overview", "Overview", overview},
     {"time", "The array over time", time_section},
     {"pes", "Cycles by cause", pe_section},
     {"lanes", "Lanes", lane_section},
     {"load", "Memory, links and channels", load_section},
     {"roofline", "Roofline", roofline_section},
     {"energy", "Energy and area", energy_section},
     {"source", "Source", source_section},
     {"machine", "Machine", settings_section}}};

}  // namespace

std::string report_page(const ReportedRun& run) {
  constexpr size_t kBytesForPe = 1024;
  std::string body = "<nav>";
  body.reserve(kBytesForPe * run.settings.pe_count());
  for (const PageSection& section : kPageSections) {
    body += fmt::format(R"(<a href="#{}">{}</a> )", section.id, section.heading);
  }
  body += "</nav>\n";
  for (const auto& [id, heading, html] : kPageSections) {
    body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n", id, heading);
    body += html(run);
    body += "</section>\n";
  }
  const Settings& settings = run.settings;
  return page(
      fmt::format("{} on {}×{} PEs", run.program.name(), settings.array_rows, settings.array_cols),
      body, kReportStyle, kReportScript);
}

}  // namespace paag
