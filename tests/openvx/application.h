// An application's view of the library, for the framework's tests.
#pragma once

#include <VX/vx_paag.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

namespace paag {

struct Pixels {
  int width = 0, height = 0;
  std::vector<uint8_t> values = std::vector<uint8_t>(width * height);

  uint8_t& at(int x, int y) { return values[y * width + x]; }
  uint8_t at(int x, int y) const { return values[y * width + x]; }
};

class Application : public testing::Test {
 protected:
  Application() {
    log.clear();
    vxRegisterLogCallback(
        context,
        [](vx_context, vx_reference, vx_status, const char* text) {
          log += std::string(text) + "\n";
        },
        vx_false_e);
  }
  ~Application() override { vxReleaseContext(&context); }

  template <class Handle>
  static vx_reference ref(Handle handle) {
    return reinterpret_cast<vx_reference>(handle);
  }

  vx_image image(int width = 40, int height = 30, vx_df_image format = VX_DF_IMAGE_U8) const {
    return vxCreateImage(context, width, height, format);
  }
  vx_image virtual_image() const { return vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_U8); }

  static void copy(vx_image image, Pixels& pixels, vx_enum usage) {
    const vx_rectangle_t area{0, 0, static_cast<uint32_t>(pixels.width),
                              static_cast<uint32_t>(pixels.height)};
    vx_imagepatch_addressing_t layout{};
    layout.stride_x = 1;
    layout.stride_y = pixels.width;
    EXPECT_EQ(vxCopyImagePatch(image, &area, 0, &layout, pixels.values.data(), usage,
                               VX_MEMORY_TYPE_HOST),
              VX_SUCCESS)
        << log;
  }

  static Pixels read(vx_image image) {
    int width = 0;
    int height = 0;
    vxQueryImage(image, VX_IMAGE_WIDTH, &width, sizeof width);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &height, sizeof height);
    Pixels pixels{width, height};
    copy(image, pixels, VX_READ_ONLY);
    return pixels;
  }

  Pixels scramble(vx_image image) {
    Pixels pixels = read(image);
    for (uint8_t& value : pixels.values) value = random();
    copy(image, pixels, VX_WRITE_ONLY);
    return pixels;
  }

  std::string placement() const {
    const char* text = "";
    vxQueryGraph(graph, VX_GRAPH_PLACEMENT_PAAG, static_cast<void*>(&text), sizeof(void*));
    return text;
  }

  void force(const char* mapping) const {
    EXPECT_EQ(vxSetGraphAttribute(graph, VX_GRAPH_MAPPING_PAAG, static_cast<void*>(&mapping),
                                  sizeof(void*)),
              VX_SUCCESS);
  }

  static inline std::string log;
  vx_context context = vxCreateContext();
  vx_graph graph = vxCreateGraph(context);
  std::mt19937 random{1};
};

}  // namespace paag
