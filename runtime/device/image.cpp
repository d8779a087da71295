#include "runtime/device/image.h"

#include <llvm/ADT/StringExtras.h>
#include <magick/api.h>

#include <array>
#include <map>
#include <memory>
#include <set>

#include "support/error.h"
#include "support/extension.h"
#include "support/files.h"

namespace paag {
namespace {

using Picture = std::unique_ptr<::Image, void (*)(::Image*)>;

constexpr int kJpegQuality = 95;
// zlib's level 1 and filter 1. By default, compressing an image takes longer than simulating it.
constexpr int kQuickPng = 11;
constexpr std::array kLayouts{"", "I", "IA", "RGB", "RGBA"};  // by channels

// One use of GraphicsMagick.
class Magick {
 public:
  Magick() {
    // Its coders for other formats would run programs and open files that an image names.
    [[maybe_unused]] static const bool started = [] {
      MagickSetConfirmAccessHandler(
          [](ConfirmAccessMode, const char*, ExceptionInfo*) { return unsigned{MagickFail}; });
      InitializeMagickEx(nullptr, MAGICK_OPT_NO_SIGNAL_HANDER, nullptr);
      return SetMagickResourceLimit(ThreadsResource, 1) == MagickPass;
    }();
    GetExceptionInfo(&problem);
    info = CloneImageInfo(nullptr);
    info->subrange = 1;  // the first page
  }
  Magick(const Magick&) = delete;
  Magick& operator=(const Magick&) = delete;
  ~Magick() {
    DestroyImageInfo(info);
    DestroyExceptionInfo(&problem);
  }

  ImageInfo* info;
  ExceptionInfo problem;
};

const char* format_of(const std::filesystem::path& path) {
  static const std::map<std::string, const char*> kFormats{
      {".png", "PNG"}, {".jpg", "JPEG"}, {".jpeg", "JPEG"}, {".pnm", "PNM"},
      {".pgm", "PGM"}, {".ppm", "PPM"},  {".tif", "TIFF"},  {".tiff", "TIFF"}};
  const auto found = kFormats.find(extension_of(path));
  if (found != kFormats.end()) return found->second;
  throw InputError("cannot tell the image format of '{}'; end it in .png, .jpg, .pnm or .tif",
                   path.string());
}

bool is(const ::Image& picture, std::string_view format) { return picture.magick == format; }

// As the file declares, or as its palette is. The PNM reader would go by the pixels.
bool is_grey(const ::Image& picture, Magick& magick) {
  if (is(picture, "PPM")) return false;
  if (is(picture, "PAM")) return IsGrayColorspace(picture.colorspace);
  ImageCharacteristics kind;
  GetImageCharacteristics(&picture, &kind, picture.storage_class == PseudoClass, &magick.problem);
  return kind.grayscale;
}

void check_header(const std::string& file, const std::filesystem::path& path) {
  static const std::set<std::string_view> kFormats{"PNG", "JPEG", "PNM",  "PBM",    "PGM",
                                                   "PPM", "PAM",  "TIFF", "BIGTIFF"};
  Magick magick;
  const Picture header(PingBlob(magick.info, file.data(), file.size(), &magick.problem),
                       DestroyImageList);
  if (!header || !kFormats.contains(header->magick)) {
    throw InputError("'{}' is not a readable PNG, JPEG, PNM or TIFF image", path.string());
  }
  if (uint64_t{header->columns} * header->rows > kMostPixels) {
    throw InputError("'{}' has {}x{} pixels; the most is {}", path.string(), header->columns,
                     header->rows, kMostPixels);
  }
}

}  // namespace

Image read_image(const std::filesystem::path& path) { return decode_image(read_file(path), path); }

Image decode_image(const std::string& file, const std::filesystem::path& path) {
  // The reader wants white space after the last number of a PNM file in text.
  if (file.size() > 2 && file[0] == 'P' && file[1] <= '3' && llvm::isDigit(file.back())) {
    return decode_image(file + '\n', path);
  }
  check_header(file, path);
  Magick magick;
  const Picture picture(BlobToImage(magick.info, file.data(), file.size(), &magick.problem),
                        DestroyImageList);
  // A JPEG that ends early is only a warning, and would be filled with grey.
  if (!picture || magick.problem.severity >= ErrorException ||
      (magick.problem.severity == CorruptImageWarning && is(*picture, "JPEG")) ||
      (picture->colorspace == CMYKColorspace &&
       !TransformColorspace(picture.get(), RGBColorspace))) {
    throw InputError("the image '{}' is truncated or damaged", path.string());
  }
  Image image{static_cast<uint32_t>(picture->columns),
              static_cast<uint32_t>(picture->rows),
              (is_grey(*picture, magick) ? 1U : 3U) + (picture->matte ? 1 : 0),
              {}};
  image.samples.resize(size_t{image.width} * image.height * image.channels);
  PAAG_CHECK(DispatchImage(picture.get(), 0, 0, image.width, image.height, kLayouts[image.channels],
                           CharPixel, image.samples.data(), &magick.problem));
  return image;
}

void check_image_extension(const std::filesystem::path& path) { format_of(path); }

std::string encode_image(const Image& image, const std::filesystem::path& path) {
  Magick magick;
  const Picture picture(ConstituteImage(image.width, image.height, kLayouts.at(image.channels),
                                        CharPixel, image.samples.data(), &magick.problem),
                        DestroyImageList);
  std::unique_ptr<void, void (*)(void*)> bytes(nullptr, MagickFree);
  size_t size = 0;
  if (picture) {
    // Left to itself it would choose the smallest form, which need not read back with these
    // channels.
    constexpr std::array kTypes{UndefinedType, GrayscaleType, GrayscaleMatteType, TrueColorType,
                                TrueColorMatteType};
    std::string_view format = format_of(path);
    if (format == "PNM")
      format = image.channels % 2 == 0 ? "PAM" : image.channels == 1 ? "PGM" : "PPM";
    if (format == "JPEG") magick.info->quality = kJpegQuality;
    if (format == "PNG") magick.info->quality = kQuickPng;
    magick.info->type = kTypes[image.channels];
    magick.info->depth = picture->depth = 8;
    picture->magick[format.copy(picture->magick, format.size())] = 0;
    bytes.reset(ImageToBlob(magick.info, picture.get(), &size, &magick.problem));
  }
  if (!bytes) {
    throw InputError("cannot store {}x{} pixels in the format of '{}'", image.width, image.height,
                     path.string());
  }
  return {static_cast<const char*>(bytes.get()), size};
}

}  // namespace paag
