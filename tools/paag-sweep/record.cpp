#include "tools/paag-sweep/record.h"

#include <csignal>

#include "tools/paag-sweep/json.h"
#include "traces/page/html.h"

namespace paag::sweep {
namespace {

constexpr int kRecordVersion = 1;

using Measures = std::map<std::string, double>;

template <class Map>
json::Object as_object(const Map& map) {
  json::Object object;
  for (const auto& [name, value] : map) object[name] = value;
  return object;
}

void take(Measures& measures, const std::string& name, const json::Object* object,
          llvm::StringRef key) {
  if (object == nullptr) return;
  if (const std::optional<double> number = object->getNumber(key)) measures[name] = *number;
}

void take_all(Measures& measures, const std::string& prefix, const json::Object* object) {
  if (object == nullptr) return;
  for (const auto& entry : *object) take(measures, prefix + entry.first.str(), object, entry.first);
}

Measures measures_of(const json::Object& statistics) {
  Measures measures;
  for (const char* key :
       {"cycles", "launch_cycles", "serial_cycles", "instructions", "lane_utilisation"}) {
    take(measures, key, &statistics, key);
  }
  for (const std::string group : {"operations", "stalls", "events"}) {
    take_all(measures, group + ".", statistics.getObject(group));
  }
  if (const json::Object* energy = statistics.getObject("energy")) {
    take(measures, "joules", energy, "joules");
    take(measures, "launch_joules", energy, "launch_joules");
    take_all(measures, "joules.", energy->getObject("components"));
  }
  if (const json::Object* area = statistics.getObject("area")) {
    take(measures, "area_mm2", area, "mm2");
    take_all(measures, "area_mm2.", area->getObject("components"));
  }
  if (const json::Array* regions = statistics.getArray("regions")) {
    for (const json::Value& entry : *regions) {
      const json::Object* region = entry.getAsObject();
      if (region == nullptr) continue;
      for (const char* key : {"cycles", "joules"}) {
        take(measures, "region." + region->getString("name").value_or("").str() + "." + key, region,
             key);
      }
    }
  }

  Measures other;
  if (const json::Object* settings = statistics.getObject("config"))
    take_all(other, "", settings->getObject("array"));
  take(other, "items", statistics.getObject("workload"), "work");
  measures["pe_count"] = other["rows"] * other["cols"];
  measures["dram_bytes"] = measures["events.dram_read_bytes"] + measures["events.dram_write_bytes"];
  const auto divide = [&](const char* name, const char* dividend, double divisor) {
    if (divisor > 0) measures[name] = measures[dividend] / divisor;
  };
  divide("seconds", "cycles", other["clock_mhz"] * 1e6);
  divide("ipc", "instructions", measures["cycles"]);
  divide("cycles_per_item", "launch_cycles", other["items"]);
  return measures;
}

}  // namespace

std::string Record::json() const {
  return text_of(json::Object{{"version", kRecordVersion},
                              {"status", status},
                              {"reason", as_utf8(reason)},
                              {"settled", settled},
                              {"measures", as_object(measures)},
                              {"named_files", as_object(named_files)}});
}

std::optional<Record> Record::from_json(std::string_view text) {
  const json::Value value = parse_json(text);
  json::Path::Root root;
  json::ObjectMapper fields(value, root);
  Record record;
  int version = 0;
  if (fields && fields.map("version", version) && version == kRecordVersion &&
      fields.map("status", record.status) && fields.map("reason", record.reason) &&
      fields.map("settled", record.settled) && fields.map("measures", record.measures) &&
      fields.map("named_files", record.named_files)) {
    return record;
  }
  return std::nullopt;
}

std::optional<Record> Record::from_statistics(std::string_view text) {
  const json::Value value = parse_json(text);
  json::Path::Root root;
  json::ObjectMapper fields(value, root);
  Record record;
  if (!fields || !fields.map("status", record.status)) return std::nullopt;
  record.settled = record.status != 128 + SIGINT;
  record.measures = measures_of(*value.getAsObject());
  return record;
}

}  // namespace paag::sweep
