// Where the cycles went: over time, by PE and by lane.
#include <fmt/format.h>
#include <llvm/Support/Base64.h>

#include <cmath>

#include "support/text.h"
#include "traces/measures.h"
#include "traces/page/html.h"
#include "traces/page/table.h"
#include "traces/report/drawing.h"

namespace paag {
namespace {

constexpr double kWideFigure = 1140;
constexpr double kHeatMapWidth = 800;
constexpr double kArraySide = 280;
constexpr size_t kMostOpenRows = 64;

const Axis kPercentOfCycles{.label = "% of cycles", .end = 100};

// report.js colours this.
std::string heat_image(std::string_view id, double width, double height) {
  return fmt::format(R"(<image id="{}" width="{}" height="{}" preserveAspectRatio="none" )"
                     R"(style="image-rendering:pixelated"/>)",
                     id, width, height);
}

// For each step, PE and cause a byte: its percentage.
std::string heat_data(const ReportedRun& run) {
  const auto& moments = run.history.moments();
  std::vector<Cycle> cycles{0};
  std::string shares;
  shares.reserve(moments.size() * run.settings.pe_count() * kCauseCount);
  const auto add_step = [&](const CounterHistory::Moment& from, const CounterHistory::Moment& to) {
    const double scale = ratio(100, to.cycle - from.cycle);
    for (size_t pe = 0; pe < to.pes.size(); ++pe) {
      for (const double part : to.pes[pe].since(from.pes[pe])) {
        shares += static_cast<char>(std::lrint(std::clamp(scale * part, 0.0, 100.0)));
      }
    }
  };
  for (size_t i = 1; i < moments.size(); ++i) {
    cycles.push_back(moments[i].cycle);
    add_step(moments[i - 1], moments[i]);
  }
  add_step(moments.front(), moments.back());
  const std::string head =
      fmt::format(R"(<script type="application/json" id="heat-data">)"
                  R"({{"rows":{},"cols":{},"cycles":[{}],"colours":[{}],"shares":")",
                  run.settings.array_rows, run.settings.array_cols, fmt::join(cycles, ","),
                  fmt::join(kHeatColours, ","));
  return joined({head, llvm::encodeBase64(shares), R"("}</script>)"});
}

std::string heat_map(const ReportedRun& run) {
  const double pes = run.settings.pe_count();
  Plot plot{.title = "Share of cycles: issuing",
            .x = time_axis(run),
            .y = {.label = "PE (row, column)", .ticks = pe_ticks(run.settings), .end = pes},
            .width = kHeatMapWidth,
            .height = pes == 1 ? 180.0 : 360.0,
            .picture = heat_image("heat-over-time", kPictureSide, kPictureSide)};
  for (auto& tick : plot.y.ticks) tick.first = pes - tick.first;
  plot.overlay = heat_key(plot.width - 200, plot.height - 20, "100%");
  return plot.svg();
}

std::string array_map(const Settings& settings) {
  const double cell =
      std::min(kArraySide / std::max(settings.array_rows, settings.array_cols), kArraySide / 4);
  const double width = cell * settings.array_cols;
  const double height = cell * settings.array_rows;
  return svg_image(
      kArraySide + 20, height + 66, "The array",
      fmt::format(R"(<text id="array-title" x="10" y="19" font-weight="bold"/>)"
                  R"svg(<g transform="translate(10 32)">{}<rect width="{}" height="{}" )svg"
                  R"(fill="none" stroke="#555"/></g>{})",
                  heat_image("heat-of-array", width, height), width, height,
                  heat_key(10, height + 44, "100%")));
}

}  // namespace

std::string time_section(const ReportedRun& run) {
  const auto& moments = run.history.moments();
  std::vector<double> ends;
  std::vector<ByCause> steps;
  for (size_t i = 1; i < moments.size(); ++i) {
    ends.push_back(ratio(moments[i].cycle, run.statistics.cycles));
    steps.emplace_back(ByCause(moments[i].total).since(ByCause(moments[i - 1].total)));
  }
  Plot causes{.title = "All PEs' cycles by cause",
              .x = time_axis(run),
              .y = kPercentOfCycles,
              .width = kHeatMapWidth,
              .height = 260};
  stack_causes(causes, ends, steps);

  std::string choices;
  std::string meanings = "<dt>issuing<dd>Cycles in which the PE retires an instruction";
  for (Cause cause = 0; cause < kCauseCount; ++cause) {
    choices += fmt::format("<option>{}</option>", cause_name(cause));
    if (cause == kIssuing) continue;
    meanings += fmt::format("<dt>{}<dd>{}", cause_name(cause), escape(stall_of(cause).definition));
  }
  const std::string html = fmt::format(
      R"(<p class="controls"><label>Show <select id="heat-cause">{0}</select></label> )"
      R"(<label>Step <input id="heat-step" type="range" min="0" max="{1}" value="{1}"></label> )"
      R"(<output id="heat-readout"></output></p>{2}{3}{4})"
      "<details><summary>What the causes mean</summary><dl>{5}</dl></details>",
      choices, steps.size(),
      figure(heat_map(run), "heat-map",
             fmt::format("A step is {} cycles. Click one to see the array in it.",
                         with_commas(moments[1].cycle))),
      figure(array_map(run.settings), "array"), figure(causes.svg(), "causes-over-time"), meanings);
  return joined({html, heat_data(run)});
}

std::string pe_section(const ReportedRun& run) {
  std::vector<std::string> headings{"PE"};
  for (Cause cause = 0; cause < kCauseCount; ++cause) headings.emplace_back(cause_name(cause));
  headings.emplace_back("total");
  const std::vector<ByCause>& pes = run.history.moments().back().pes;
  std::vector<double> ends;
  std::vector<TableRow> rows;
  for (const ByCause& cycles : pes) {
    TableRow row{{{name_of(coord_of(run.settings, rows.size()))}}};
    row.cells.reserve(headings.size());
    for (const double part : cycles) row.cells.push_back(count_cell(part));
    row.cells.push_back(count_cell(cycles.total()));
    rows.push_back(std::move(row));
    ends.push_back(ratio(rows.size(), pes.size()));
  }
  Plot plot{.title = "Each PE's cycles by cause",
            .x = {.label = "PE (row, column)",
                  .ticks = pe_ticks(run.settings),
                  .end = static_cast<double>(pes.size())},
            .y = kPercentOfCycles,
            .width = pes.size() <= 4 ? kWideFigure / 2 : kWideFigure,
            .height = 280};
  stack_causes(plot, ends, pes);
  for (size_t pe = 1; pes.size() <= kMostOpenRows && pe < pes.size(); ++pe) {
    plot.picture +=
        fmt::format(R"(<path d="M{:.0f} 0V{}" stroke="#fff" vector-effect="non-scaling-stroke"/>)",
                    kPictureSide * ends[pe - 1], kPictureSide);
  }
  return joined({figure(plot.svg(), "causes-by-pe"),
                 pes.size() <= kMostOpenRows ? "<details open>" : "<details>",
                 "<summary>The cycles of each PE</summary>", sortable_table(headings, rows),
                 "</details>"});
}

std::string lane_section(const ReportedRun& run) {
  const Counters launches = during_launches(run.statistics);
  const auto is_simd = [](const LaunchRecord& launch) { return launch.mode == Mode::Simd; };
  if (launches[Counter::MaskedStall] == 0 &&
      std::ranges::none_of(run.statistics.launches, is_simd)) {
    return "<p>No launch began in SIMD, and no lane was masked.</p>";
  }
  const Plot plot{
      .title = "Lane utilisation",
      .x = time_axis(run),
      .y = {.label = "% of lanes that take part", .end = 100},
      .series = {over_time(
          run, "", [](const Counters& step, Cycle) { return 100 * lane_utilisation(step); })},
      .width = kHeatMapWidth,
      .height = 240};
  return fmt::format(
      "<p>Over all launches, {:.1f}% of the lanes took part in what their row issued. The rest "
      "were "
      "<i>masked</i>; the source below shows where they waited. Serial code and MIMD count as "
      "full.</p>{}",
      100 * lane_utilisation(launches), figure(plot.svg(), "lane-utilisation"));
}

}  // namespace paag
