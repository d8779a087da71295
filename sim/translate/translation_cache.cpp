#include "sim/translate/translation_cache.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>

#include "support/error.h"
#include "support/files.h"
#include "support/types.h"

namespace paag {
namespace {

constexpr uint64_t kMostBytes = uint64_t{256} * kMiB;

// A file is this seal, then the object code.
std::string seal(const std::string& key, std::string_view object) {
  return TranslationCache::key_for(key + std::string(object));
}

}  // namespace

std::string TranslationCache::key_for(std::string_view description) {
  return llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(description)), true);
}

// pruneCache() removes only files that are named like this.
std::filesystem::path TranslationCache::path_of(const std::string& key) const {
  return folder_ / ("llvmcache-" + key);
}

std::optional<std::string> TranslationCache::find(const std::string& key) const try {
  if (folder_.empty()) return std::nullopt;
  const std::string file = read_file(path_of(key), kMostBytes);
  std::string object = file.substr(std::min(key.size(), file.size()));
  if (!file.starts_with(seal(key, object))) return std::nullopt;
  return object;
} catch (const InputError&) {
  return std::nullopt;
}

void TranslationCache::keep(const std::string& key, std::string_view object) const try {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) return;
  write_file(path_of(key), seal(key, object) + std::string(object));
  llvm::CachePruningPolicy policy;
  policy.MaxSizeBytes = kMostBytes;
  llvm::pruneCache(folder_.string(), policy);
} catch (const InputError&) {
  return;
}

}  // namespace paag
