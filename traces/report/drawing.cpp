#include "traces/report/drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "traces/page/html.h"

namespace paag {

std::string heat_colour(double share) {
  const double place = std::clamp(share, 0.0, 1.0) * (kHeatColours.size() - 1);
  const size_t below = std::min<size_t>(place, kHeatColours.size() - 2);
  std::string colour = "#";
  for (const int shift : {16, 8, 0}) {
    const auto level = [&](size_t stop) { return kHeatColours[stop] >> shift & 0xff; };
    colour += fmt::format("{:02x}",
                          std::lround(std::lerp(level(below), level(below + 1), place - below)));
  }
  return colour;
}

std::string heat_key(double x, double y, std::string_view most) {
  constexpr int kSteps = 30;
  std::string shapes = fmt::format(
      R"svg(<g transform="translate({} {})" shape-rendering="crispEdges"><text y="10">0</text>)svg",
      x, y);
  for (int step = 0; step < kSteps; ++step) {
    shapes += fmt::format(R"(<path d="M{} 0h4v12h-4z" fill="{}"/>)", 12 + 4 * step,
                          heat_colour(step / (kSteps - 1.0)));
  }
  return shapes + fmt::format(R"(<text class="most" x="137" y="10">{}</text></g>)", escape(most));
}

PeCoord coord_of(const Settings& settings, uint32_t pe) {
  return {static_cast<int>(pe / settings.array_cols), static_cast<int>(pe % settings.array_cols)};
}

void stack_causes(Plot& plot, std::span<const double> ends, std::span<const ByCause> columns) {
  // Each cause is an area down to the axis, and hides the foot of the one above.
  for (int cause = kIdle; cause >= 0; --cause) {
    if (std::ranges::all_of(columns, [&](const ByCause& column) { return column[cause] == 0; })) {
      continue;
    }
    std::string outline;
    for (size_t i = 0; i < columns.size(); ++i) {
      const double below = std::accumulate(columns[i].begin(), columns[i].begin() + cause + 1, 0.0);
      outline +=
          fmt::format("V{}H{}", std::lround(kPictureSide * (1 - ratio(below, columns[i].total()))),
                      std::lround(kPictureSide * ends[i]));
    }
    plot.picture += fmt::format(
        R"(<path d="M0 {0}{1}V{0}z" fill="{2}" shape-rendering="crispEdges"><title>{3}</title></path>)",
        kPictureSide, outline, kCauseColours[cause], cause_name(cause));
    plot.series.insert(plot.series.begin(), {.name = std::string(cause_name(cause)),
                                             .points = {},
                                             .style = Series::Style::Swatch,
                                             .colour = kCauseColours[cause]});
  }
}

Series over_time(const ReportedRun& run, std::string name,
                 const std::function<double(const Counters&, Cycle)>& percent) {
  Series series{std::move(name), {}, Series::Style::Line};
  const auto& moments = run.history.moments();
  for (size_t i = 1; i < moments.size(); ++i) {
    const double value = percent(moments[i].total.since(moments[i - 1].total),
                                 moments[i].cycle - moments[i - 1].cycle);
    series.points.push_back({static_cast<double>(moments[i - 1].cycle), value});
    series.points.push_back({static_cast<double>(moments[i].cycle), value});
  }
  return series;
}

Axis time_axis(const ReportedRun& run) {
  return {.label = "cycle", .end = static_cast<double>(run.statistics.cycles)};
}

std::vector<std::pair<double, std::string>> pe_ticks(const Settings& settings) {
  constexpr uint32_t kMostTicks = 16;
  uint32_t step = (settings.pe_count() + kMostTicks - 1) / kMostTicks;
  if (step > 1 && settings.array_rows >= 4) step = round_up(step, settings.array_cols);
  std::vector<std::pair<double, std::string>> ticks;
  for (uint32_t pe = 0; pe < settings.pe_count(); pe += step) {
    const PeCoord coord = coord_of(settings, pe);
    ticks.emplace_back(pe + 0.5, fmt::format("{},{}", coord.row, coord.col));
  }
  return ticks;
}

}  // namespace paag
