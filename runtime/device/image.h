// Image files as rows of 8-bit samples.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace paag {

struct Image {
  uint32_t width = 0;
  uint32_t height = 0;
  uint32_t channels = 0;  // grey, grey and alpha, RGB, RGBA
  std::string samples;
  bool operator==(const Image&) const = default;
};

inline constexpr uint64_t kMostPixels = uint64_t{1} << 28;

// These throw InputError.
Image read_image(const std::filesystem::path& path);
Image decode_image(const std::string& file, const std::filesystem::path& path);  // only named

// The format follows the extension.
void check_image_extension(const std::filesystem::path& path);
std::string encode_image(const Image& image, const std::filesystem::path& path);

}  // namespace paag
