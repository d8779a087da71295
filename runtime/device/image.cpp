#include "runtime/device/image.h"

#include <fcntl.h>
#include <leptonica/allheaders.h>
#include <llvm/ADT/StringRef.h>
#include <unistd.h>

#include <map>
#include <memory>

#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

struct DestroyPix {
  void operator()(PIX* pix) const { pixDestroy(&pix); }
};
using Pix = std::unique_ptr<PIX, DestroyPix>;

constexpr int kJpegQuality = 95;

// The decoders under Leptonica print remarks of their own, even about sound files.
class Silence {
 public:
  Silence() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  Silence(const Silence&) = delete;
  Silence& operator=(const Silence&) = delete;
  ~Silence() {
    dup2(standard_error_, STDERR_FILENO);
    close(standard_error_);
  }

 private:
  int standard_error_ = dup(STDERR_FILENO);
};

int format_of(const std::filesystem::path& path) {
  static const std::map<std::string, int> kFormats{
      {".png", IFF_PNG},      {".jpg", IFF_JFIF_JPEG}, {".jpeg", IFF_JFIF_JPEG},
      {".pnm", IFF_PNM},      {".pgm", IFF_PNM},       {".ppm", IFF_PNM},
      {".tif", IFF_TIFF_ZIP}, {".tiff", IFF_TIFF_ZIP}};
  const auto found = kFormats.find(llvm::StringRef(path.extension().native()).lower());
  if (found != kFormats.end()) return found->second;
  throw InputError("cannot tell the image format of '{}'; end it in .png, .jpg, .pnm or .tif",
                   path.string());
}

// Leptonica keeps a pixel in one byte if it is grey, else in four, as R, G, B and alpha.
template <class Visit>
void for_each_sample(PIX* pix, uint32_t channels, Visit visit) {
  const uint32_t width = pixGetWidth(pix);
  const uint32_t stride = pixGetDepth(pix) / 8;
  for (int y = 0; y < pixGetHeight(pix); ++y) {
    l_uint32* row = pixGetData(pix) + static_cast<size_t>(y) * pixGetWpl(pix);
    for (uint32_t x = 0; x < width; ++x) {
      for (uint32_t channel = 0; channel < channels; ++channel) visit(row, x * stride + channel);
    }
  }
}

std::string grey_and_alpha_as_rgba(std::string_view samples) {
  std::string rgba;
  for (size_t i = 0; i < samples.size(); i += 2) rgba.append(3, samples[i]) += samples[i + 1];
  return rgba;
}

}  // namespace

Image read_image(const std::filesystem::path& path) {
  const std::string file = read_file(path);
  const Silence silence;
  const auto* bytes = reinterpret_cast<const l_uint8*>(file.data());
  int width = 0;
  int height = 0;
  if (pixReadHeaderMem(bytes, file.size(), nullptr, &width, &height, nullptr, nullptr, nullptr) !=
      0) {
    throw InputError("'{}' is not a readable PNG, JPEG, PNM or TIFF image", path.string());
  }
  if (static_cast<uint64_t>(width) * height > kMostPixels) {
    throw InputError("'{}' has {}x{} pixels; the most is {}", path.string(), width, height,
                     kMostPixels);
  }
  Pix pix(pixReadMem(bytes, file.size()));
  if (pix) pix.reset(pixRemoveColormap(pix.get(), REMOVE_CMAP_BASED_ON_SRC));
  if (pix && pixGetDepth(pix.get()) != 32) pix.reset(pixConvertTo8(pix.get(), FALSE));
  if (!pix) throw InputError("the image '{}' is truncated or damaged", path.string());

  Image image{static_cast<uint32_t>(pixGetWidth(pix.get())),
              static_cast<uint32_t>(pixGetHeight(pix.get())),
              1,
              {}};
  if (pixGetDepth(pix.get()) == 32) image.channels = pixGetSpp(pix.get()) == 4 ? 4 : 3;
  image.samples.resize(size_t{image.width} * image.height * image.channels);
  char* sample = image.samples.data();
  for_each_sample(pix.get(), image.channels,
                  [&](l_uint32* row, uint32_t index) { *sample++ = GET_DATA_BYTE(row, index); });
  return image;
}

void check_image_extension(const std::filesystem::path& path) { format_of(path); }

std::string encode_image(const Image& image, const std::filesystem::path& path) {
  if (image.channels == 2) {
    return encode_image({image.width, image.height, 4, grey_and_alpha_as_rgba(image.samples)},
                        path);
  }
  const Silence silence;
  const int format = format_of(path);
  const Pix pix(pixCreate(image.width, image.height, image.channels == 1 ? 8 : 32));
  l_uint8* bytes = nullptr;
  size_t size = 0;
  if (pix) {
    pixSetSpp(pix.get(), image.channels);
    const char* sample = image.samples.data();
    for_each_sample(pix.get(), image.channels,
                    [&](l_uint32* row, uint32_t index) { SET_DATA_BYTE(row, index, *sample++); });
    l_jpegSetQuality(kJpegQuality);
  }
  if (!pix || pixWriteMem(&bytes, &size, pix.get(), format) != 0) {
    throw InputError("cannot store {}x{} pixels in the format of '{}'", image.width, image.height,
                     path.string());
  }
  const std::unique_ptr<l_uint8, void (*)(void*)> owned(bytes, lept_free);
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace paag
