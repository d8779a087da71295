#include "config/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "support/error.h"
#include "support/text.h"

namespace paag {
namespace {

constexpr uint64_t kRoomForStacksKib = uint64_t{2048} * kKiB;

constexpr std::array kCachePolicies{
#define PAAG_CACHE_POLICY(name) std::string_view(#name),
#include "config/cache_policies.def"
#undef PAAG_CACHE_POLICY
};

constexpr std::array kSettings{
#define PAAG_SETTING(section, name, initial, least, most, values, unit, description) \
  SettingInfo{#section,   #name, #section "." #name,  &Settings::section##_##name,   \
              least,      most,  SettingInfo::values, unit,                          \
              description},
#include "config/settings.def"
#undef PAAG_SETTING
};

const SettingInfo& find_setting(std::string_view key) {
  const auto* found = std::ranges::find(kSettings, key, &SettingInfo::key);
  if (found != kSettings.end()) return *found;
  std::vector<std::string_view> keys(kSettings.size());
  std::ranges::transform(kSettings, keys.begin(), &SettingInfo::key);
  const std::string nearest = suggestion(key, keys);
  throw InputError("unknown setting '{}'{}", key,
                   nearest.empty() ? "; --print-config lists them" : nearest);
}

void check_cache(std::string_view size_key, uint32_t kib, uint32_t ways, uint32_t line_bytes) {
  if (ways * line_bytes > kib * kKiB) {
    throw InputError("{} = {} is too small for {} ways of {}-byte lines", size_key, kib, ways,
                     line_bytes);
  }
}

}  // namespace

uint32_t Settings::usable_threads() const {
  return std::min<uint64_t>(pe_threads, kRoomForStacksKib / memory_stack_kib / pe_count());
}

std::string Settings::describe_thread_limit() const {
  if (usable_threads() == pe_threads) return fmt::format("pe.threads is {}", pe_threads);
  return fmt::format("{} PEs have room for {} stacks each of memory.stack_kib = {}", pe_count(),
                     usable_threads(), memory_stack_kib);
}

std::span<const std::string_view> SettingInfo::names() const {
  return values == CachePolicyName ? kCachePolicies : std::span<const std::string_view>();
}

std::string SettingInfo::text(const Settings& settings) const {
  const uint32_t value = settings.*field;
  return names().empty() ? std::to_string(value) : fmt::format("\"{}\"", names()[value]);
}

std::string SettingInfo::allowed() const {
  if (!names().empty()) return fmt::format("one of {}", fmt::join(names(), ", "));
  return fmt::format("a {} from {} to {}", values == PowerOfTwo ? "power of two" : "whole number",
                     least, most);
}

std::span<const SettingInfo> all_settings() { return kSettings; }

void apply_setting(Settings& settings, std::string_view key, std::string_view value) {
  const SettingInfo& info = find_setting(key);
  if (const auto names = info.names(); !names.empty()) {
    const auto named = std::ranges::find(names, value);
    if (named == names.end())
      throw InputError("{} must be {}, not '{}'", key, info.allowed(), value);
    settings.*info.field = named - names.begin();
    return;
  }
  const std::optional<uint64_t> number = parse_count(value);
  if (!number || *number < info.least || *number > info.most ||
      (info.values == SettingInfo::PowerOfTwo && !std::has_single_bit(*number))) {
    throw InputError("{} must be {} ({}), not '{}'", key, info.allowed(), info.unit, value);
  }
  settings.*info.field = static_cast<uint32_t>(*number);
}

void check_settings(const Settings& settings) {
  const uint32_t line = settings.memory_line_bytes;
  check_cache("pe.icache_kib", settings.pe_icache_kib, settings.pe_icache_ways, line);
  check_cache("pe.dcache_kib", settings.pe_dcache_kib, settings.pe_dcache_ways, line);
  check_cache("bank.kib", settings.bank_kib, settings.bank_ways, line);
  if (settings.usable_threads() == 0) {
    throw InputError("memory.stack_kib = {} is too much for {} PEs; the most is {}",
                     settings.memory_stack_kib, settings.pe_count(),
                     kRoomForStacksKib / settings.pe_count());
  }
}

}  // namespace paag
