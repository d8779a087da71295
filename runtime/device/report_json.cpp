#include <llvm/Support/JSON.h>

#include "runtime/device/device.h"
#include "runtime/device/report.h"
#include "traces/energy/estimate.h"
#include "traces/page/html.h"

namespace paag {
namespace {

using llvm::json::OStream;

constexpr int kFormatVersion = 1;

void write_counters(OStream& json, const Counters& counters) {
  json.attribute("instructions", counters.instructions());
  for (const std::string_view group : {"operations", "stalls", "events"}) {
    json.attributeObject(group, [&] {
      for (const CounterInfo& info : kCounters) {
        if (info.group == group) json.attribute(info.name, counters[info.counter]);
      }
    });
  }
}

void write_settings(OStream& json, const Settings& settings) {
  const std::span<const SettingInfo> all = all_settings();
  for (auto info = all.begin(); info != all.end();) {
    const std::string_view section = info->section;
    json.attributeObject(section, [&] {
      for (; info != all.end() && info->section == section; ++info) {
        const uint32_t value = settings.*info->field;
        if (info->names().empty()) {
          json.attribute(info->name, value);
        } else {
          json.attribute(info->name, std::string(info->names()[value]));
        }
      }
    });
  }
}

void write_estimates(OStream& json, const Report& report, const Estimator& estimator) {
  const auto write = [&](const char* total, const ByComponent& parts, auto... left_out) {
    json.attribute("estimate", true);
    json.attribute("node", report.options.technology.node);
    json.attribute(total, parts.total());
    json.attributeObject("components", [&] {
      for (size_t i = 0; i < kComponentNames.size(); ++i) {
        if (((Component(i) != left_out) && ...))
          json.attribute(kComponentNames[i], parts.values[i]);
      }
    });
  };
  const Statistics& statistics = report.result.statistics;
  const Counters launches = during_launches(statistics);
  json.attribute("lane_utilisation", lane_utilisation(launches));
  json.attributeObject("energy", [&] {
    write("joules", estimator.energy(statistics.total), Component::Other);
    json.attribute("serial_joules", estimator.energy(statistics.total.since(launches)).total());
    json.attribute("launch_joules", estimator.energy(launches).total());
  });
  json.attributeObject(
      "area", [&] { write("mm2", estimator.area(), Component::Dram, Component::Leakage); });
}

void write_parts(OStream& json, const Report& report, const Estimator& estimator) {
  const auto write_figures = [&](const Counters& counters) {
    json.attribute("joules", estimator.energy(counters).total());
    json.attribute("lane_utilisation", lane_utilisation(counters));
    write_counters(json, counters);
  };
  const Statistics& statistics = report.result.statistics;
  json.attributeArray("launches", [&] {
    for (const LaunchRecord& launch : statistics.launches) {
      json.object([&] {
        json.attribute("name", as_utf8(report.program.function_at(launch.entry)));
        json.attribute("mode", std::string(name_of(launch.mode)));
        json.attribute("row", launch.place.row);
        json.attribute("col", launch.place.col);
        json.attribute("rows", launch.place.rows);
        json.attribute("cols", launch.place.cols);
        json.attribute("threads", launch.threads);
        json.attribute("begin", launch.begin);
        json.attribute("cycles", launch.cycles);
        write_figures(launch.counters);
      });
    }
  });
  json.attributeArray("regions", [&] {
    for (const auto& named : statistics.regions) {
      json.object([&] {
        json.attribute("name", as_utf8(named.first));
        json.attribute("entries", named.second.entries);
        json.attribute("cycles", named.second.cycles);
        write_figures(named.second.counters);
      });
    }
  });
  json.attributeArray("pes", [&] {
    const uint32_t cols = report.options.settings.array_cols;
    for (uint32_t index = 0; index < statistics.pes.size(); ++index) {
      json.object([&] {
        json.attribute("row", index / cols);
        json.attribute("col", index % cols);
        write_counters(json, statistics.pes[index]);
      });
    }
  });
}

}  // namespace

std::string Report::json() const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  OStream json(stream, 2);
  json.object([&] {
    json.attribute("version", kFormatVersion);
    json.attribute("status", exit_status(result.stop));
    json.attribute("stopped_by", std::string(name_of(result.stop.cause)));
    json.attribute("mode", std::string(name_of(options.run.mode)));
    json.attribute("threads", options.run.threads);
    json.attribute("cycles", result.statistics.cycles);
    json.attribute("serial_cycles", result.statistics.cycles - launch_cycles());
    json.attribute("launch_cycles", launch_cycles());
    write_counters(json, result.statistics.total);
    json.attribute("dram_row_misses", result.statistics.dram_row_misses);
    if (const Traffic& traffic = result.statistics.traffic; !traffic.channels.empty()) {
      uint64_t hops = 0;
      for (const LinkLoad& link : traffic.links) hops += link.packets;
      json.attribute("router_hops", hops);
    }
    const Estimator estimator(options.technology, options.settings);
    write_estimates(json, *this, estimator);
    write_parts(json, *this, estimator);
    if (more) more(json);
    json.attributeObject("config", [&] { write_settings(json, options.settings); });
    json.attributeObject("host", [&] {
      json.attribute("simulator", PAAG_VERSION);
      json.attribute("engine", std::string(engine));
      json.attribute("seconds", host_seconds);
      json.attribute("translations_compiled", result.translation.compiled);
      json.attribute("translations_from_cache", result.translation.from_cache);
      json.attribute("translated_instructions", result.translation.instructions);
    });
  });
  return text + '\n';
}

}  // namespace paag
