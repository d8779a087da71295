// Settings as TOML.
#include <sstream>

#include "config/settings.h"
#include "support/error.h"
#include "support/files.h"
#include "support/toml.h"
#include "support/types.h"

namespace paag {
namespace {

constexpr int kFormatVersion = 1;

std::string as_text(const toml::node& node) {
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* name = node.as_string()) return name->get();
  std::ostringstream text;
  text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
  return text.str();
}

void apply_value(Settings& settings, const std::string& key, const toml::node& node) {
  if (key != "version") {
    apply_setting(settings, key, as_text(node));
  } else if (!node.is_integer()) {
    throw InputError("version must be a whole number without quotes: version = {}", kFormatVersion);
  } else if (node.value_exact<int64_t>() != kFormatVersion) {
    throw InputError(
        "settings of version {} cannot be read by this release, which reads version {}",
        as_text(node), kFormatVersion);
  }
}

void apply_table(Settings& settings, const toml::table& table, const std::string& prefix,
                 const std::string& file) {
  for (const auto& [name, node] : table) {
    const std::string key = prefix + std::string(name.str());
    if (const toml::table* section = node.as_table(); section != nullptr && prefix.empty()) {
      apply_table(settings, *section, key + ".", file);
      continue;
    }
    try {
      apply_value(settings, key, node);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file, name.source().begin.line, error.what());
    }
  }
}

}  // namespace

void apply_settings_file(Settings& settings, const std::filesystem::path& path) {
  apply_table(settings, parse_toml(read_file(path, kMiB), path.string()), "", path.string());
}

std::string to_toml(const Settings& settings) {
  std::string text = fmt::format("version = {}\n", kFormatVersion);
  std::string_view section;
  for (const SettingInfo& info : all_settings()) {
    if (info.section != section) text += fmt::format("\n[{}]\n", info.section);
    section = info.section;
    text +=
        fmt::format("# {} ({}{}{})\n{} = {}\n", info.description, info.unit,
                    info.unit.empty() ? "" : "; ", info.allowed(), info.name, info.text(settings));
  }
  return text;
}

}  // namespace paag
