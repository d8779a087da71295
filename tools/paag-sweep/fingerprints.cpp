#include "tools/paag-sweep/fingerprints.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

#include "sim/translate/translation_cache.h"
#include "support/error.h"
#include "support/installation.h"
#include "tools/paag-sweep/processes.h"

namespace paag::sweep {
namespace {

namespace fs = std::filesystem;

std::string digest(const fs::path& path, std::string (*describe)(const fs::path&)) {
  if (!is_directory(path)) return describe(path);
  std::set<fs::path> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path)) {
    if (entry.is_regular_file()) files.insert(entry.path());
  }
  Words parts;
  for (const fs::path& file : files) append(parts, {file.lexically_relative(path), describe(file)});
  return hash_of(parts);
}

std::string hash_of_contents(const fs::path& file) {
  if (is_other(file))
    throw InputError("'{}' is a pipe or a device; a sweep reads only files", file.string());
  const auto bytes = llvm::MemoryBuffer::getFile(file.string(), false, false);
  if (!bytes)
    throw InputError("cannot read '{}': {}", file.lexically_normal().string(),
                     bytes.getError().message());
  return TranslationCache::key_for((*bytes)->getBuffer());
}

bool is_our_library(const fs::path& file) {
  const std::string name = file.filename();
  return (name.starts_with("libpaag") || name.starts_with("libopenvx") ||
          name.starts_with("libvxu")) &&
         name.find(".so") != std::string::npos;
}

}  // namespace

std::string hash_of(const Words& parts) {
  std::string text;
  for (const std::string& part : parts) text += fmt::format("{}:{}", part.size(), part);
  return TranslationCache::key_for(text).substr(0, 32);
}

std::string stamp_of(const fs::path& path) try {
  return digest(path, [](const fs::path& file) {
    return fmt::format("{} {}", last_write_time(file).time_since_epoch().count(), file_size(file));
  });
} catch (const fs::filesystem_error&) {
  return "";
}

const Fingerprint& Fingerprints::of(const fs::path& path) {
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  return files_[path] = {path, stamp_of(path), digest(path, hash_of_contents)};
}

const std::vector<Fingerprint>& Fingerprints::of_program(const fs::path& path) {
  if (const auto known = programs_.find(path); known != programs_.end()) return known->second;
  std::vector<Fingerprint> files{of(path)};
  // Its lines are "NAME => PATH (ADDRESS)". For a script there are none.
  const Answer libraries = ask({find_program("ldd"), path});
  for (const llvm::StringRef line : llvm::split(libraries.text, '\n')) {
    const llvm::StringRef file = line.split(" => ").second.rsplit(" (").first;
    const bool of_system = file.starts_with("/lib") || file.starts_with("/usr/lib");
    if (file.starts_with("/") && (!of_system || is_our_library(file.str())))
      files.push_back(of(file.str()));
  }
  return programs_[path] = files;
}

const std::vector<Fingerprint>& Fingerprints::of_installation() {
  if (!installation_.empty()) return installation_;
  std::set<fs::path> files;
  for (const char* folder : {"bin", "lib"}) {
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(installation_folder() / folder, absent)) {
      const fs::path& file = entry.path();
      const std::string name = file.filename();
      if (is_our_library(file) || (name.starts_with("paag-") && name != "paag-sweep"))
        files.insert(file);
    }
  }
  for (const fs::path& file : files) installation_.push_back(of(file));
  return installation_;
}

}  // namespace paag::sweep
