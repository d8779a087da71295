// A file's format is told by the end of its name, in either case.
#pragma once

#include <cctype>
#include <filesystem>
#include <string>

namespace paag {

// ".png" for "Photo.PNG".
inline std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& letter : extension) letter = char(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

}  // namespace paag
