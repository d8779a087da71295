// Translations kept on disk between runs. The cache only saves time, so its failures are silent.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace paag {

class TranslationCache {
 public:
  // With an empty path it keeps nothing.
  explicit TranslationCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  static std::string key_for(std::string_view description);

  // A damaged file counts as absent.
  std::optional<std::string> find(const std::string& key) const;
  void keep(const std::string& key, std::string_view object) const;

 private:
  std::filesystem::path path_of(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace paag
