// Image files as ImageMagick writes them give the same samples, and it reads ours.
#include "runtime/device/image.h"
#include "tests/tools/shell.h"

namespace paag {
namespace {

class Images : public ShellTest {
 protected:
  // Few enough colours for a palette.
  Image save_raw(uint32_t channels) {
    Image image{13, 7, channels, {}};
    for (uint32_t i = 0; i < 13 * 7 * channels; ++i)
      image.samples += static_cast<char>(i * i * 17 % 255 + 1);
    write("raw", image.samples);
    return image;
  }

  void expect_read(uint32_t channels, const std::string& layout,
                   const std::vector<std::string>& forms) {
    const Image image = save_raw(channels);
    for (const std::string& form : forms) {
      succeed(
          fmt::format("convert-im6 -size 13x7 -depth 8 {}:raw {}:'b\xc3\xafld 1'", layout, form));
      EXPECT_TRUE(read_image(path("b\xc3\xafld 1")) == image) << layout << ' ' << form;
    }
    for (const std::string file : {"ours.png", "ours.TIF", "ours.pnm"}) {
      write(file, encode_image(image, file));
      EXPECT_TRUE(succeed(fmt::format("convert-im6 {} -depth 8 {}:-", file, layout)) ==
                  image.samples)
          << layout << ' ' << file;
    }
  }
};

TEST_F(Images, Grey) {
  expect_read(1, "gray",
              {"png", "png8", "-interlace PNG png", "-define png:bit-depth=16 -depth 16 png", "pgm",
               "-compress none pgm", "-depth 16 pgm", "tiff", "-depth 16 tiff",
               "-compress lzw -define tiff:endian=msb tiff"});
}

TEST_F(Images, Colour) {
  expect_read(3, "rgb",
              {"png24", "png8", "png48", "-interlace PNG png24", "ppm", "-compress none ppm",
               "-depth 16 ppm", "tiff", "-depth 16 tiff", "-type palette tiff",
               "-interlace plane tiff", "-define tiff:tile-geometry=16x16 tiff"});
}

TEST_F(Images, Transparent) {
  expect_read(4, "rgba", {"png32", "png64", "-interlace PNG png32", "tiff"});
}

// The channels of a picture without colour or transparency must not shrink on the way.
TEST_F(Images, BlankOnesKeepTheirChannels) {
  for (const uint32_t channels : {1, 2, 3, 4}) {
    for (const char level : {'\0', '\xff'}) {
      for (const std::string file : {"blank.png", "blank.tif", "blank.pnm"}) {
        const Image image{5, 3, channels, std::string(15 * channels, level)};
        write(file, encode_image(image, file));
        EXPECT_TRUE(read_image(path(file)) == image) << channels << ' ' << +level << ' ' << file;
      }
    }
  }
}

TEST_F(Images, Jpeg) {
  save_raw(3);
  for (const std::string form : {"", "-interlace plane", "-sampling-factor 2x2"}) {
    const std::string decoded = succeed("convert-im6 -size 13x7 -depth 8 rgb:raw " + form +
                                        " photo.jpg && convert-im6 photo.jpg rgb:-");
    EXPECT_TRUE(read_image(path("photo.jpg")).samples == decoded) << form;
  }
}

}  // namespace
}  // namespace paag
