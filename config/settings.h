// The machine's settings, which settings.def declares.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace paag {

struct Settings {
#define PAAG_SETTING(section, name, initial, ...) uint32_t section##_##name = initial;
#include "config/settings.def"
#undef PAAG_SETTING

  uint32_t pe_count() const { return array_rows * array_cols; }
  uint32_t scratchpad_bytes() const { return pe_scratchpad_kib * 1024; }
  uint32_t simd_width() const { return std::min(cluster_cols, array_cols); }

  // pe.threads, or fewer if there is no room for that many stacks.
  uint32_t usable_threads() const;
  std::string describe_thread_limit() const;

  bool operator==(const Settings&) const = default;
};

struct SettingInfo {
  enum Values : uint8_t { Any, PowerOfTwo, CachePolicyName };

  std::string_view section;
  std::string_view name;
  std::string_view key;  // section.name
  uint32_t Settings::* field;
  uint32_t least;
  uint32_t most;
  Values values;
  std::string_view unit;
  std::string_view description;

  // "a power of two from 1 to 128".
  std::string allowed() const;

  // Of its values, by number; empty if they are numbers.
  std::span<const std::string_view> names() const;

  // The value as a settings file has it.
  std::string text(const Settings& settings) const;
};

std::span<const SettingInfo> all_settings();

// These throw InputError for an unknown key or a bad value.
void apply_setting(Settings& settings, std::string_view key, std::string_view value);
void apply_settings_file(Settings& settings, const std::filesystem::path& path);

// Refuses settings that are each in range but do not fit together.
void check_settings(const Settings& settings);

// A settings file that reads back to the same machine.
std::string to_toml(const Settings& settings);

}  // namespace paag
