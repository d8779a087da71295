#include "tools/paag-sweep/axes.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

#include "runtime/device/options.h"

namespace paag::sweep {
namespace {

constexpr size_t kMostAxes = 64;
constexpr size_t kMostValues = 1000;

Axis::Kind kind_of(const std::string& name) {
  Words known{"pes", "mode", "threads", "mapping", "config", "technology"};
  if (contains(known, name)) return Axis::Kind::Option;
  if (name == "cflags") return Axis::Kind::Flags;
  const auto [prefix, rest] = llvm::StringRef(name).split('.');
  if (prefix == "define" || prefix == "param") {
    if (rest.empty() ||
        !std::ranges::all_of(rest, [](char c) { return llvm::isAlnum(c) || c == '_'; })) {
      throw InputError("the axis '{}' needs a name of letters, digits and _, as in {}.SIZE", name,
                       prefix.str());
    }
    return prefix == "define" ? Axis::Kind::Define : Axis::Kind::Parameter;
  }
  for (const SettingInfo& setting : all_settings()) known.emplace_back(setting.key);
  if (contains(known, name)) return Axis::Kind::Setting;
  known.emplace_back("cflags");
  if (!rest.empty()) append(known, {"define." + rest.str(), "param." + rest.str()});
  throw InputError("unknown axis '{}'{}", name,
                   hint(name, known,
                        "an axis is pes, mode, threads, mapping, config, technology, cflags, "
                        "define.NAME, param.NAME or a setting of paag-sim --print-config"));
}

// Refuses a value that no machine takes. Gives it in the one spelling that conditions compare with.
std::string checked(const Axis& axis, const std::string& value) {
  if (axis.kind == Axis::Kind::Setting) {
    Settings scratch;
    apply_setting(scratch, axis.name, value);
  } else if (axis.kind == Axis::Kind::Option) {
    if (value.empty()) throw InputError("the axis {} has an empty value", axis.name);
    if (axis.name == "config" || axis.name == "technology") return value;
    const Settings settings = parse_options({fmt::format("--{}={}", axis.name, value)}).settings;
    if (axis.name == "pes") return fmt::format("{}x{}", settings.array_rows, settings.array_cols);
  }
  return value;
}

Words range_of(const toml::node& node) {
  constexpr int64_t kLargest = int64_t{1} << 31;
  const Section range(node, "a range", {"from", "to", "step", "factor"});
  if (range.find("step") != nullptr && range.find("factor") != nullptr) {
    throw InputError("a range has a step or a factor, not both");
  }
  const int64_t factor = range.whole("factor", 2, kLargest, 1);
  const int64_t step = range.whole("step", 1, kLargest, factor == 1 ? 1 : 0);
  const int64_t from = range.whole("from", factor == 1 ? -kLargest : 1, kLargest);
  const int64_t to = range.whole("to", from, kLargest);
  Words values;
  for (int64_t value = from; value <= to && values.size() <= kMostValues;
       value = value * factor + step) {
    values.push_back(std::to_string(value));
  }
  return values;
}

Axis read_axis(const std::string& name, const toml::node& node) {
  Axis axis{name, kind_of(name), {}};
  if (node.is_table()) {
    axis.values = range_of(node);
  } else if (const toml::array* values = node.as_array()) {
    for (const toml::node& value : *values) axis.values.push_back(scalar_text(value, name));
  } else {
    axis.values = {scalar_text(node, name)};
  }
  if (axis.values.empty() || axis.values.size() > kMostValues) {
    throw InputError("the axis {} must have from 1 to {} values", name, kMostValues);
  }
  std::set<std::string> seen;
  for (std::string& value : axis.values) {
    value = checked(axis, value);
    if (!seen.insert(value).second) throw InputError("the axis {} has '{}' twice", name, value);
  }
  return axis;
}

// TOML makes a table of a dotted key that is not in quotes, as it does of a range.
std::vector<std::pair<std::string, const toml::node*>> entries_of(const toml::table& table) {
  std::vector<std::pair<std::string, const toml::node*>> entries;
  for (const auto& [key, node] : table) {
    const std::string name(key.str());
    const toml::table* inner = node.as_table();
    if (inner == nullptr || inner->empty() || name.find('.') != std::string::npos ||
        (inner->contains("to") && name != "param" && name != "define")) {
      entries.emplace_back(name, &node);
      continue;
    }
    for (const auto& [last, value] : *inner) {
      entries.emplace_back(fmt::format("{}.{}", name, last.str()), &value);
    }
  }
  std::ranges::sort(entries, [](const auto& a, const auto& b) {
    return a.second->source().begin < b.second->source().begin;
  });
  return entries;
}

// A condition may name a mode or a policy that its axis leaves out for now.
Words values_beyond(const Axis& axis) {
  if (axis.name == "mode") return {"simd", "mimd"};
  if (axis.name == "mapping") return {"auto", "data", "pipeline", "combined"};
  if (axis.kind != Axis::Kind::Setting) return {};
  const auto names = std::ranges::find(all_settings(), axis.name, &SettingInfo::key)->names();
  return {names.begin(), names.end()};
}

}  // namespace

void read_axes(const Section& section, std::vector<Axis>& axes) {
  if (section.find("axes") == nullptr) return;
  const toml::table* table = section.find("axes")->as_table();
  if (table == nullptr) section.refuse("axes", "the axes must be a table, under [axes]");
  std::set<std::string> seen;
  for (const auto& entry : entries_of(*table)) {
    at_line_of(*entry.second, [&] {
      const std::string& name = entry.first;
      if (!seen.insert(name).second) throw InputError("the axis {} is given twice", name);
      const auto earlier = std::ranges::find(axes, name, &Axis::name);
      (earlier != axes.end() ? *earlier : axes.emplace_back()) = read_axis(name, *entry.second);
      if (axes.size() > kMostAxes) throw InputError("a workload may have {} axes", kMostAxes);
    });
  }
}

std::vector<Variable> variables_of(std::span<const Workload> workloads) {
  std::vector<Variable> variables;
  for (const Workload& workload : workloads) {
    for (const Axis& axis : workload.axes) {
      auto variable = std::ranges::find(variables, axis.name, &Variable::name);
      if (variable == variables.end()) {
        variable = variables.insert(variable, {axis.name, true, values_beyond(axis)});
      }
      variable->is_number &= axis.is_numeric();
      append(variable->values, axis.values);
    }
  }
  if (std::ranges::count(variables, "pes", &Variable::name) != 0) {
    variables.insert(variables.end(), {{"rows"}, {"cols"}, {"pe_count"}});
  }
  return variables;
}

}  // namespace paag::sweep
