#include "tools/paag-workload/rasters.h"

#include <tiffio.h>

#include <memory>
#include <sstream>
#include <tiffio.hxx>

#include "support/extension.h"
#include "tools/paag-workload/pictures.h"

namespace paag::workloads {
namespace {

constexpr double kMostRasterBytes = 0x1p32;

using Tiff = std::unique_ptr<TIFF, void (*)(TIFF*)>;

int keep_message(TIFF* /*tiff*/, void* kept, const char* /*module*/, const char* format,
                 va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (kept != nullptr) *static_cast<std::string*>(kept) = text.data();
  return 1;
}

// Warnings are dropped: every GeoTIFF has tags that libtiff does not know.
Tiff open_tiff(const std::filesystem::path& path, std::string& error) {
  TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, keep_message, &error);
  TIFFOpenOptionsSetWarningHandlerExtR(options, keep_message, nullptr);
  Tiff tiff(TIFFOpenExt(path.c_str(), "r", options), TIFFClose);
  TIFFOpenOptionsFree(options);
  return tiff;
}

template <class T>
T field(const Tiff& tiff, uint32_t tag) {
  T value = 0;
  TIFFGetFieldDefaulted(tiff.get(), tag, &value);
  return value;
}

// Whether the samples are the measurements themselves, and not a palette's numbers, say.
bool has_plain_samples(const Tiff& tiff) {
  const auto colours = field<uint16_t>(tiff, TIFFTAG_PHOTOMETRIC);
  const auto bits = field<uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
  return bits >= 8 && (colours == PHOTOMETRIC_MINISBLACK || colours == PHOTOMETRIC_RGB);
}

Raster empty_raster_for(const Tiff& tiff, const std::string& name) {
  const auto bits = field<uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
  if ((bits != 8 && bits != 16) ||
      field<uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_UINT) {
    throw InputError("'{}' must have unsigned samples of 8 or 16 bits; convert it", name);
  }
  const auto width = field<uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
  const auto height = field<uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
  const auto bands = field<uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL);
  const double size = double(width) * height * bands * bits / 8;
  if (size > kMostRasterBytes || std::max(width, height) > 1 << 24 ||
      (TIFFIsTiled(tiff.get()) != 0 && TIFFTileSize64(tiff.get()) > kMostRasterBytes)) {
    throw InputError("'{}' is {}x{} with {} bands, more than the limit of 4 GiB; cut it up", name,
                     width, height, bands);
  }
  return {int32_t(width), int32_t(height), bands, bits / 8, std::vector<uint8_t>(size)};
}

// Takes `count` pixels of `bands` samples each.
void scatter(Raster& raster, const uint8_t* from, int first_band, int bands, size_t x, size_t y,
             size_t count) {
  const size_t bytes = raster.sample_bytes;
  for (int band = 0; band < bands; ++band) {
    uint8_t* to = &raster.data[raster.offset_of(first_band + band, x, y)];
    for (size_t i = 0; i < count; ++i)
      std::copy_n(from + (i * bands + band) * bytes, bytes, to + i * bytes);
  }
}

// A strip is a tile as wide as the image. False if one cannot be read.
bool read_tiles(const Tiff& tiff, Raster& raster) {
  const size_t width = raster.width, height = raster.height;
  const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
  const size_t across = is_tiled ? field<uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
  const size_t down = field<uint32_t>(tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
  const bool is_planar = field<uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const int bands = is_planar ? 1 : raster.bands;
  const size_t stride = across * bands * raster.sample_bytes;
  const auto read = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::vector<uint8_t> tile(stride * (is_tiled ? down : std::min(down, height)));
  uint32_t number = 0;
  for (int band = 0; band < raster.bands; band += bands) {
    for (size_t y = 0; y < height; y += down) {
      for (size_t x = 0; x < width; x += across) {
        if (read(tiff.get(), number++, tile.data(), tile.size()) < 0) return false;
        for (size_t row = 0; row < std::min(down, height - y); ++row) {
          scatter(raster, &tile[row * stride], band, bands, x, y + row,
                  std::min(across, width - x));
        }
      }
    }
  }
  return true;
}

std::string encode_tiff(const Raster& raster) {
  std::ostringstream file;
  Tiff tiff(TIFFStreamOpen("raster", static_cast<std::ostream*>(&file)), TIFFClose);
  const bool is_colour = raster.bands == 3;
  const std::vector<uint16_t> extras(is_colour ? 0 : raster.bands - 1, EXTRASAMPLE_UNSPECIFIED);
  TIFFSetField(tiff.get(), TIFFTAG_IMAGEWIDTH, raster.width);
  TIFFSetField(tiff.get(), TIFFTAG_IMAGELENGTH, raster.height);
  TIFFSetField(tiff.get(), TIFFTAG_SAMPLESPERPIXEL, raster.bands);
  TIFFSetField(tiff.get(), TIFFTAG_BITSPERSAMPLE, 8 * raster.sample_bytes);
  TIFFSetField(tiff.get(), TIFFTAG_PHOTOMETRIC,
               is_colour ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField(tiff.get(), TIFFTAG_PLANARCONFIG,
               raster.bands > 1 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
  TIFFSetField(tiff.get(), TIFFTAG_ROWSPERSTRIP, TIFFDefaultStripSize(tiff.get(), 0));
  if (!extras.empty()) TIFFSetField(tiff.get(), TIFFTAG_EXTRASAMPLES, extras.size(), extras.data());
  for (int band = 0; band < raster.bands; ++band) {
    for (int y = 0; y < raster.height; ++y) {
      auto* row = const_cast<uint8_t*>(&raster.data[raster.offset_of(band, 0, y)]);
      if (TIFFWriteScanline(tiff.get(), row, y, band) < 0)
        throw InputError("the result is too large for a TIFF");
    }
  }
  tiff.reset();
  return std::move(file).str();
}

}  // namespace

Raster Raster::crop(int band, int x, int y, int crop_width, int crop_height) const {
  Raster part{crop_width, crop_height, 1, sample_bytes, {}};
  for (int row = y; row < y + crop_height; ++row) {
    const uint8_t* first = &data[offset_of(band, x, row)];
    part.data.insert(part.data.end(), first, first + crop_width * sample_bytes);
  }
  return part;
}

Raster make_raster(Random& random, uint32_t width, uint32_t height, int sample_bytes) {
  const std::vector<float> heights = terrain(random, width, height);
  Raster raster{int32_t(width), int32_t(height), 1, sample_bytes,
                std::vector<uint8_t>(heights.size() * sample_bytes)};
  for (size_t i = 0; i < heights.size(); ++i) raster.set(i, heights[i] * raster.white());
  return raster;
}

Raster raster_of(const Image& image) {
  Raster raster{int32_t(image.width), int32_t(image.height), int32_t(image.channels), 1,
                std::vector<uint8_t>(image.samples.size())};
  scatter(raster, reinterpret_cast<const uint8_t*>(image.samples.data()), 0, raster.bands, 0, 0,
          size_t{image.width} * image.height);
  return raster;
}

Image image_of(const Raster& raster) {
  Image image{uint32_t(raster.width),
              uint32_t(raster.height),
              uint32_t(raster.bands > 4 ? 1 : raster.bands),
              {}};
  for (size_t i = 0; i < size_t{image.width} * image.height; ++i) {
    for (uint32_t band = 0; band < image.channels; ++band) {
      image.samples += char(raster.data[raster.offset_of(band, i + 1, 0) - 1]);
    }
  }
  return image;
}

Raster read_raster(const std::filesystem::path& path) {
  std::string error;
  const Tiff tiff = is_regular_file(path) ? open_tiff(path, error) : Tiff(nullptr, TIFFClose);
  if (!tiff || !has_plain_samples(tiff)) return raster_of(read_image(path));
  Raster raster = empty_raster_for(tiff, path.string());
  if (!read_tiles(tiff, raster)) throw InputError("cannot decode '{}': {}", path.string(), error);
  return raster;
}

std::string encode_raster(const Raster& raster, const std::filesystem::path& path) {
  return extension_of(path).starts_with(".tif") ? encode_tiff(raster)
                                                : encode_image(image_of(raster), path);
}

}  // namespace paag::workloads
