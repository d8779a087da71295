#include "tools/paag-sweep/measures.h"

#include "sim/counters.h"
#include "support/error.h"

namespace paag::sweep {

const std::vector<MeasureInfo>& common_measures() {
  static const std::vector<MeasureInfo> kMeasures = [] {
    std::vector<MeasureInfo> measures{
        {"cycles", "cycles"},
        {"launch_cycles", "cycles in launches"},
        {"serial_cycles", "cycles in serial code"},
        {"speedup", "speedup", true},
        {"cycles_per_item", "launch cycles per item"},
        {"seconds", "simulated time (s)"},
        {"joules", "estimated energy (J)"},
        {"launch_joules", "estimated energy of launches (J)"},
        {"area_mm2", "estimated area (mm²)"},
        {"pe_count", "PEs"},
        {"instructions", "instructions"},
        {"ipc", "instructions per cycle", true},
        {"lane_utilisation", "lane utilisation", true},
        {"dram_bytes", "bytes to and from DRAM"},
    };
    for (const CounterInfo& counter : kCounters) {
      const std::string name = fmt::format("{}.{}", counter.group, counter.name);
      measures.push_back({name, name});
    }
    return measures;
  }();
  return kMeasures;
}

MeasureInfo measure_info(std::string_view name) {
  const auto found = std::ranges::find(common_measures(), name, &MeasureInfo::name);
  if (found != common_measures().end()) return *found;
  return {std::string(name), name == "pes" ? "array" : std::string(name)};
}

void check_measure(std::string_view name, Words others) {
  for (const char* group : {"joules.", "area_mm2.", "region."}) {
    if (name.starts_with(group)) return;
  }
  for (const MeasureInfo& measure : common_measures()) others.push_back(measure.name);
  if (contains(others, name)) return;
  if (name == "energy" || name == "area") {
    throw InputError("there is no column '{}'; did you mean '{}'?", name,
                     name == "area" ? "area_mm2" : "joules");
  }
  throw InputError("there is no column '{}'{}", name,
                   hint(name, others, "name one of results.csv, such as cycles or joules"));
}

}  // namespace paag::sweep
