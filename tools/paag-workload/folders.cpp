#include "tools/paag-workload/folders.h"

#include <llvm/ADT/StringRef.h>

#include "support/text.h"

namespace paag::workloads {

std::vector<Image> read_grey_series(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_directory(path, error)) return {read_grey(path)};
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(path, error)) {
    const std::string name = entry.path().filename().string();
    const bool is_hidden = name.starts_with('.') || name == "Thumbs.db" || name == "desktop.ini";
    if (!is_hidden) files.push_back(entry.path());
  }
  if (error) throw InputError("cannot read '{}': {}", path.string(), error.message());
  if (files.empty()) throw InputError("the folder '{}' has no pictures", path.string());
  std::ranges::sort(files, [](const std::filesystem::path& a, const std::filesystem::path& b) {
    return llvm::StringRef(a.native()).compare_numeric(b.native()) < 0;
  });

  std::vector<Image> pictures;
  for (const auto& file : files) {
    pictures.push_back(read_grey(file));
    const Image &first = pictures.front(), &last = pictures.back();
    if (last.width != first.width || last.height != first.height) {
      throw InputError("'{}' is {}x{}, but '{}' is {}x{}; all must be of one size", file.string(),
                       last.width, last.height, files[0].string(), first.width, first.height);
    }
    if (files.size() * first.samples.size() > kMostPixels) {
      throw InputError("the pictures in '{}' have more than {} pixels in all; use fewer",
                       path.string(), with_commas(kMostPixels));
    }
  }
  return pictures;
}

}  // namespace paag::workloads
