// Runs one node twice on changing random input. Images are regions at odd places in larger ones,
// whose other pixels must stay as they were.
#pragma once

#include <VX/vx.h>
#include <gtest/gtest.h>

#include <functional>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

namespace paag::vx_test {

using cv::Mat;

constexpr vx_df_image kU8 = VX_DF_IMAGE_U8, kS16 = VX_DF_IMAGE_S16;
constexpr vx_enum kWrap = VX_CONVERT_POLICY_WRAP, kSaturate = VX_CONVERT_POLICY_SATURATE;
constexpr vx_enum kHost = VX_MEMORY_TYPE_HOST;
constexpr int kBorderValue = 77;
inline const cv::Size kSize(75, 37);

// The values as doubles, and converted back with saturation or by their low bits.
inline Mat real(const Mat& values) {
  Mat result;
  values.convertTo(result, CV_64F);
  return result;
}

inline double fit(double value, int depth, vx_enum policy) {
  const double span = depth == CV_16S ? 65536 : 256, lowest = depth == CV_8U ? 0 : -span / 2;
  if (policy == kSaturate) return std::clamp(value, lowest, lowest + span - 1);
  return value - span * std::floor((value - lowest) / span);
}

inline Mat tabulate(cv::Size size, const std::function<double(int x, int y)>& formula) {
  cv::Mat1d result(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) result(y, x) = formula(x, y);
  }
  return result;
}

inline Mat combined(const Mat& a, const Mat& b, const std::function<double(double, double)>& f) {
  const cv::Mat1d first = real(a), second = real(b);
  return tabulate(a.size(), [&](int x, int y) { return f(first(y, x), second(y, x)); });
}

// Reads with a replicated border.
inline auto sampler(const Mat& image) {
  return [values = cv::Mat1d(real(image))](int x, int y) {
    return values(std::clamp(y, 0, values.rows - 1), std::clamp(x, 0, values.cols - 1));
  };
}

inline void expect_near(const Mat& actual, const Mat& expected, double tolerance = 0) {
  ASSERT_EQ(actual.size(), expected.size());
  EXPECT_LE(cv::norm(real(actual), real(expected), cv::NORM_INF), tolerance);
}

class Kernel : public testing::Test {
 protected:
  Kernel() {
    vxRegisterLogCallback(
        context, [](vx_context, vx_reference, vx_status, const char* text) { puts(text); }, 0);
    cv::theRNG().state = 1;
  }
  ~Kernel() override { vxReleaseContext(&context); }

  vx_image image(vx_df_image format, cv::Size size = kSize) {
    const bool subsampled = size.width % 2 == 0 && size.height % 2 == 0;
    const cv::Rect place(subsampled ? cv::Point(2, 2) : cv::Point(3, 1), size);
    vx_image whole = vxCreateImage(context, size.width + 6, size.height + 4, format);
    const vx_rectangle_t rectangle{uint32_t(place.x), uint32_t(place.y), uint32_t(place.br().x),
                                   uint32_t(place.br().y)};
    randomize(whole);
    checks_.emplace_back([=, before = read(whole)] {
      const Mat after = read(whole);
      before(place).copyTo(after(place));
      expect_near(after, before);
    });
    return vxCreateImageFromROI(whole, &rectangle);
  }

  vx_image input(vx_df_image format, cv::Size size = kSize) {
    vx_image made = image(format, size);
    before_each_run([=] { randomize(made); });
    return made;
  }

  vx_image input(const std::function<Mat()>& draw) {
    vx_image made = image(kU8, draw().size());
    before_each_run([=] { write(made, draw()); });
    return made;
  }

  void before_each_run(std::function<void()> change) { changes_.push_back(std::move(change)); }

  template <class T>
  vx_scalar scalar(vx_enum type, T value) {
    return vxCreateScalar(context, type, &value);
  }

  template <class T>
  static T value_of(vx_scalar scalar) {
    T value{};
    vxCopyScalar(scalar, &value, VX_READ_ONLY, kHost);
    return value;
  }

  template <class T>
  static std::vector<T> items_of(vx_array array) {
    vx_size count = 0;
    vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof count);
    std::vector<T> items(count);
    if (count) vxCopyArrayRange(array, 0, count, sizeof(T), items.data(), VX_READ_ONLY, kHost);
    return items;
  }

  // Calls `use` with a plane's own pixels.
  static void access(vx_image image, uint32_t plane, const std::function<void(Mat)>& use) {
    vx_rectangle_t all{};
    vx_df_image format = 0;
    vxQueryImage(image, VX_IMAGE_WIDTH, &all.end_x, sizeof all.end_x);
    vxQueryImage(image, VX_IMAGE_HEIGHT, &all.end_y, sizeof all.end_y);
    vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof format);
    vx_map_id id = 0;
    vx_imagepatch_addressing_t layout{};
    void* pixels = nullptr;
    ASSERT_EQ(vxMapImagePatch(image, &all, plane, &id, &layout, &pixels, VX_READ_AND_WRITE, kHost,
                              VX_NOGAP_X),
              VX_SUCCESS);
    const int type = format == kS16              ? CV_16S
                     : format == VX_DF_IMAGE_U32 ? CV_32S
                                                 : CV_8UC(layout.stride_x);
    use(Mat(all.end_y / layout.step_y, all.end_x / layout.step_x, type, pixels, layout.stride_y));
    vxUnmapImagePatch(image, id);
  }

  static Mat read(vx_image image, uint32_t plane = 0) {
    Mat copy;
    access(image, plane, [&](const Mat& pixels) { copy = pixels.clone(); });
    return copy;
  }

  static void write(vx_image image, const Mat& from) {
    access(image, 0, [&](const Mat& pixels) { from.copyTo(pixels); });
  }

  static void randomize(const Mat& values) {
    cv::randu(Mat(values.rows, values.cols * values.elemSize(), CV_8U, values.data, values.step), 0,
              256);
  }

  static void randomize(vx_image image) {
    vx_size planes = 0;
    vxQueryImage(image, VX_IMAGE_PLANES, &planes, sizeof planes);
    for (uint32_t plane = 0; plane < planes; ++plane) {
      access(image, plane, [](const Mat& pixels) { randomize(pixels); });
    }
  }

  // Afterwards `graph` is a new one.
  void run(vx_node node, const std::function<void()>& check, vx_enum border = VX_BORDER_REPLICATE) {
    vx_border_t attribute{border, {}};
    attribute.constant_value.U8 = kBorderValue;
    ASSERT_EQ(vxSetNodeAttribute(node, VX_NODE_BORDER, &attribute, sizeof attribute), VX_SUCCESS);
    for (int frame = 0; frame < 2; ++frame) {
      for (const auto& change : changes_) change();
      EXPECT_EQ(vxProcessGraph(graph), VX_SUCCESS);
      check();
    }
    graph = vxCreateGraph(context);
  }

  void expect(vx_node node, vx_image output, const std::function<Mat()>& expected,
              double tolerance = 0, vx_enum border = VX_BORDER_REPLICATE) {
    run(node, [&] { expect_near(read(output), expected(), tolerance); }, border);
  }

  void TearDown() override {
    for (const auto& check : checks_) check();
  }

  vx_context context = vxCreateContext();
  vx_graph graph = vxCreateGraph(context);

 private:
  std::vector<std::function<void()>> changes_, checks_;
};

}  // namespace paag::vx_test
