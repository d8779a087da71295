// What the report's sections draw alike.
#pragma once

#include <functional>
#include <span>

#include "traces/page/plot.h"
#include "traces/report/report_page.h"

namespace paag {

inline constexpr std::array<const char*, kCauseCount> kCauseColours{
    "#2e9e5b", "#a6d96a", "#f0e442", "#8c6d1f", "#cc79a7", "#d55e00",
    "#f5a623", "#56b4e9", "#0060a0", "#6a3d9a", "#8c8c8c", "#e4e4e4"};

// From none to all, evenly spaced.
inline constexpr std::array<uint32_t, 5> kHeatColours{0xf4f4f4, 0xfed976, 0xfd8d3c, 0xd7191c,
                                                      0x4d0026};

std::string heat_colour(double share);

// A strip of those colours, from 0 to `most`.
std::string heat_key(double x, double y, std::string_view most);

// 0 if there is no whole.
inline double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

PeCoord coord_of(const Settings& settings, uint32_t pe);

// Columns that end at these places from 0 to 1, each a stack of its shares, with their legend.
void stack_causes(Plot& plot, std::span<const double> ends, std::span<const ByCause> columns);

// A line of `percent`, which is given the counters and the cycles of each step of the run.
Series over_time(const ReportedRun& run, std::string name,
                 const std::function<double(const Counters&, Cycle)>& percent);

Axis time_axis(const ReportedRun& run);

// Marks some rows' first PEs, at their numbers plus a half.
std::vector<std::pair<double, std::string>> pe_ticks(const Settings& settings);

}  // namespace paag
