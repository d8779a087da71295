#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/device/report.h"
#include "support/text.h"
#include "traces/energy/estimate.h"
#include "traces/page/html.h"

namespace paag {
namespace {

constexpr size_t kMostRows = 8;
constexpr double kLeastShare = 0.005;

std::string row(const RunPart& part) {
  const uint64_t instructions = part.counters.instructions();
  const std::string name =
      part.times > 1 ? fmt::format("{} x{}", part.name, part.times) : part.name;
  return fmt::format("  {:<30} {:>15} {:>17} {:>8.2f}\n", name, with_commas(part.cycles),
                     with_commas(instructions),
                     static_cast<double>(instructions) / std::max<Cycle>(part.cycles, 1));
}

std::string first_rows(const std::vector<RunPart>& parts) {
  std::string text;
  for (const RunPart& part : std::span(parts).first(std::min(parts.size(), kMostRows))) {
    text += row(part);
  }
  if (parts.size() > kMostRows) text += fmt::format("    and {} more\n", parts.size() - kMostRows);
  return text;
}

std::string shares(std::string_view label, const Counters& counters) {
  const auto all = static_cast<double>(counters.instructions() + counters.stalls());
  if (all == 0) return "";
  std::multimap<uint64_t, std::string_view, std::greater<>> stalls;
  for (const CounterInfo& info : kCounters) {
    const uint64_t cycles = counters[info.counter];
    if (info.group == "stalls" && cycles >= kLeastShare * all) stalls.emplace(cycles, info.name);
  }
  std::string text =
      fmt::format("  {:<9} {:.0f}% issuing", label, 100 * counters.instructions() / all);
  const char* separator = "; stalls: ";
  for (const auto& [cycles, name] : stalls) {
    text += fmt::format("{}{:.0f}% {}", std::exchange(separator, ", "), 100 * cycles / all, name);
  }
  return text + '\n';
}

}  // namespace

std::string Report::summary() const {
  const Statistics& statistics = result.statistics;
  const Settings& settings = options.settings;

  RunPart launches{"launches", launch_cycles(), {}};
  std::vector<RunPart> bodies = launch_parts(statistics, program);
  for (RunPart& body : bodies) {
    launches.counters.add(body.counters);
    body.name.insert(0, "  ");
  }
  RunPart serial{"serial", statistics.cycles - launches.cycles,
                 statistics.total.since(launches.counters)};
  serial.counters[Counter::IdleStall] = 0;  // of the PEs that serial code does not use

  std::string text = fmt::format("  {:<30} {:>15} {:>17} {:>8}\n",
                                 fmt::format("{}x{} PEs", settings.array_rows, settings.array_cols),
                                 "cycles", "instructions", "IPC");
  text += row(serial) + row(launches) + first_rows(bodies);
  text +=
      row({"total", statistics.cycles, statistics.total}) + first_rows(region_parts(statistics));
  text += shares("serial:", serial.counters) + shares("launches:", launches.counters);
  const Estimator estimator(options.technology, settings);
  text += fmt::format("  estimated for {}: {}, {:.2f} mm²\n", options.technology.node,
                      with_prefix(estimator.energy(statistics.total).total(), "J"),
                      estimator.area().total());
  return text + fmt::format("  {:.4g} ms at {} MHz, simulated in {:.2f} s by the {} engine\n",
                            statistics.cycles / (1e3 * settings.array_clock_mhz),
                            settings.array_clock_mhz, host_seconds, engine);
}

}  // namespace paag
