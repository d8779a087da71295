#include <llvm/Support/JSON.h>

#include "runtime/device/device.h"
#include "runtime/device/report.h"

namespace paag {
namespace {

using llvm::json::OStream;

constexpr int kFormatVersion = 1;

std::string as_utf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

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

void write_parts(OStream& json, const Report& report) {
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
        write_counters(json, launch.counters);
      });
    }
  });
  json.attributeArray("regions", [&] {
    for (const auto& named : statistics.regions) {
      json.object([&] {
        json.attribute("name", as_utf8(named.first));
        json.attribute("entries", named.second.entries);
        json.attribute("cycles", named.second.cycles);
        write_counters(json, named.second.counters);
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

Cycle Report::launch_cycles() const {
  Cycle cycles = 0;
  Cycle covered = 0;
  for (const LaunchRecord& launch : result.statistics.launches) {
    const Cycle from = std::max(covered, launch.begin);
    covered = std::max(from, launch.begin + launch.cycles);
    cycles += covered - from;
  }
  return cycles;
}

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
    write_parts(json, *this);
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
