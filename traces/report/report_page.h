// The page that --report writes, and its sections. docs/reports.md describes them.
#pragma once

#include <string>

#include "traces/energy/technology.h"
#include "traces/report/code_profile.h"
#include "traces/report/counter_history.h"

namespace paag {

struct ReportedRun {
  const Settings& settings;
  const Technology& technology;
  const Program& program;
  const Statistics& statistics;
  const CounterHistory& history;
  const CodeProfile& profile;
  std::string_view outcome;
};

std::string report_page(const ReportedRun& run);

// These give HTML.
std::string time_section(const ReportedRun& run);
std::string pe_section(const ReportedRun& run);
std::string lane_section(const ReportedRun& run);
std::string load_section(const ReportedRun& run);
std::string roofline_section(const ReportedRun& run);
std::string source_section(const ReportedRun& run);

}  // namespace paag
