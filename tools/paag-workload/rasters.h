// Images of 8 or 16 bits, band after band.
#pragma once

#include "tools/paag-workload/workload.h"

namespace paag::workloads {

inline constexpr std::string_view kRasterFormats = "a TIFF of 8 or 16 bits, or any other image";

struct Raster {
  int32_t width = 0, height = 0, bands = 1, sample_bytes = 1;
  std::vector<uint8_t> data;

  size_t samples() const { return data.size() / sample_bytes; }
  int white() const { return sample_bytes == 1 ? UINT8_MAX : UINT16_MAX; }
  size_t offset_of(size_t band, size_t x, size_t y) const {
    return ((band * height + y) * width + x) * sample_bytes;
  }

  int operator[](size_t sample) const {
    return sample_bytes == 1 ? data[sample] : data[2 * sample] | data[2 * sample + 1] << 8;
  }
  void set(size_t sample, int value) {
    for (int i = 0; i < sample_bytes; ++i) data[sample * sample_bytes + i] = value >> 8 * i;
  }

  Raster with_data(std::span<const uint8_t> bytes) const {
    return {width, height, bands, sample_bytes, {bytes.begin(), bytes.end()}};
  }
  Raster crop(int band, int x, int y, int crop_width, int crop_height) const;
};

// A made-up landscape of one band.
Raster make_raster(Random& random, uint32_t width, uint32_t height, int sample_bytes);

Raster raster_of(const Image& image);

// The high bytes of the first band, if there are more than four, or else of all.
Image image_of(const Raster& raster);

// These throw InputError.
Raster read_raster(const std::filesystem::path& path);
std::string encode_raster(const Raster& raster, const std::filesystem::path& path);

}  // namespace paag::workloads
