#include "traces/energy/technology.h"

#include <algorithm>
#include <array>
#include <sstream>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "support/toml.h"

namespace paag {
namespace {

constexpr int kTechnologyVersion = 1;
constexpr double kLargestFigure = 1e6;
constexpr double kLargestExponent = 2;

struct Figure {
  std::string_view section;
  std::string_view name;
  std::string_view key;
  double Technology::* field;
  std::string_view meaning;
  std::string_view source;
};

constexpr std::array kFigures{
#define PAAG_FIGURE(section, name, value, meaning, source) \
  Figure{#section, #name, #section "." #name, &Technology::section##_##name, meaning, source},
#include "traces/energy/technology.def"
#undef PAAG_FIGURE
};

void apply_figure(Technology& technology, const std::string& key, const toml::node& node) {
  if (key == "version") {
    if (node.value_exact<int64_t>() == kTechnologyVersion) return;
    throw InputError("this release reads technology files of version {} only", kTechnologyVersion);
  }
  if (key == "node") {
    if (!node.is_string()) throw InputError(R"('node' must be a name in quotes, such as "28 nm")");
    technology.node = node.as_string()->get();
    return;
  }
  const auto* figure = std::ranges::find(kFigures, key, &Figure::key);
  if (figure == kFigures.end()) {
    std::array<std::string_view, kFigures.size()> keys;
    std::ranges::transform(kFigures, keys.begin(), &Figure::key);
    const std::string nearest = suggestion(key, keys);
    throw InputError("unknown figure '{}'{}", key,
                     nearest.empty() ? "; --print-technology lists them" : nearest);
  }
  const double most = key.ends_with("exponent") ? kLargestExponent : kLargestFigure;
  const double value = node.is_number() ? node.value_or(-1.0) : -1;
  if (!(value >= 0 && value <= most))
    throw InputError("{} must be a number from 0 to {}", key, most);
  technology.*figure->field = value;
}

void apply_figures(Technology& technology, const toml::table& table, const std::string& prefix,
                   const std::string& file) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (node.is_table() && prefix.empty()) {
      apply_figures(technology, *node.as_table(), key + ".", file);
      continue;
    }
    try {
      apply_figure(technology, key, node);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file, name.source().begin.line, error.what());
    }
  }
}

}  // namespace

Technology read_technology(const std::filesystem::path& path) {
  Technology technology;
  apply_figures(technology, parse_toml(read_file(path, kMiB), path.string()), "", path.string());
  // Other figures must not pass for ours.
  if (technology != Technology() && technology.node == Technology().node) {
    technology.node += ", edited";
  }
  return technology;
}

std::string to_toml(const Technology& technology) {
  std::string text = fmt::format("version = {}\nnode = {}\n", kTechnologyVersion,
                                 (std::ostringstream() << toml::value(technology.node)).str());
  std::string_view section;
  for (const Figure& figure : kFigures) {
    if (figure.section != section) text += fmt::format("\n[{}]\n", figure.section);
    section = figure.section;
    const double value = technology.*figure.field;
    text += fmt::format("# {}. {}.\n{} = {}\n", figure.meaning,
                        value == Technology().*figure.field ? figure.source : "Edited", figure.name,
                        value);
  }
  return text;
}

}  // namespace paag
