// The kernels from images to images, against OpenCV or the standard's formulas.
#include <bit>
#include <set>

#include "tests/openvx/kernels/fixture.h"

namespace paag::vx_test {
namespace {

int depth_of(vx_df_image format) { return format == kU8 ? CV_8U : CV_16S; }

TEST_F(Kernel, LogicAndComparisons) {
  for (const vx_df_image format : {kU8, kS16}) {
    vx_image a = input(format), b = input(format), c = image(format);
    expect(vxMinNode(graph, a, b, c), c, [&] { return cv::min(read(a), read(b)); });
    expect(vxMaxNode(graph, a, b, c), c, [&] { return cv::max(read(a), read(b)); });
    expect(vxAbsDiffNode(graph, a, b, c), c,
           [&] { return cv::min(cv::abs(real(read(a)) - real(read(b))), 32767); });
    if (format == kS16) continue;
    expect(vxAndNode(graph, a, b, c), c, [&] { return read(a) & read(b); });
    expect(vxOrNode(graph, a, b, c), c, [&] { return read(a) | read(b); });
    expect(vxXorNode(graph, a, b, c), c, [&] { return read(a) ^ read(b); });
    expect(vxNotNode(graph, a, c), c, [&] { return ~read(a); });
    expect(vxWeightedAverageNode(graph, a, scalar(VX_TYPE_FLOAT32, 0.375F), b, c), c, [&] {
      return combined(read(a), read(b),
                      [](double p, double q) { return int(0.375 * p + 0.625 * q); });
    });
  }
}

TEST_F(Kernel, Arithmetic) {
  const std::array<vx_df_image, 3> all_formats[] = {
      {kU8, kU8, kU8}, {kU8, kU8, kS16}, {kU8, kS16, kS16}, {kS16, kU8, kS16}, {kS16, kS16, kS16}};
  for (const auto& formats : all_formats) {
    vx_image a = input(formats[0]), b = input(formats[1]), c = image(formats[2]);
    for (const vx_enum policy : {kWrap, kSaturate}) {
      const auto check = [&](vx_node node, const std::function<double(double, double)>& f) {
        expect(node, c, [&] {
          return combined(read(a), read(b), [&](double p, double q) {
            return fit(f(p, q), depth_of(formats[2]), policy);
          });
        });
      };
      check(vxAddNode(graph, a, b, policy, c), std::plus());
      check(vxSubtractNode(graph, a, b, policy, c), std::minus());
      for (const float scale : {1.0F, 0.125F, 0.75F}) {
        vx_scalar s = scalar(VX_TYPE_FLOAT32, scale);
        check(vxMultiplyNode(graph, a, b, s, policy, VX_ROUND_POLICY_TO_ZERO, c),
              [&](double p, double q) { return std::trunc(p * q * scale); });
        check(vxMultiplyNode(graph, a, b, s, policy, VX_ROUND_POLICY_TO_NEAREST_EVEN, c),
              [&](double p, double q) { return std::rint(p * q * scale); });
      }
      if (formats[2] != kU8) continue;
      check(vxMultiplyNode(graph, a, b, scalar(VX_TYPE_FLOAT32, 1.0F / 255), policy,
                           VX_ROUND_POLICY_TO_NEAREST_EVEN, c),
            [](double p, double q) { return std::rint(p * q / 255); });
    }
  }
}

TEST_F(Kernel, DepthThresholdAndTable) {
  for (const vx_df_image format : {kU8, kS16}) {
    const bool narrow = format == kU8;
    vx_image a = input(format), same = image(format), other = image(narrow ? kS16 : kU8),
             mask = image(kU8);
    const auto each = [&](const std::function<double(double)>& f) {
      return [=] { return combined(read(a), read(a), [&](double p, double) { return f(p); }); };
    };
    for (const vx_enum policy : {kWrap, kSaturate}) {
      expect(
          vxConvertDepthNode(graph, a, other, policy, scalar(VX_TYPE_INT32, 6)), other,
          each([=](double p) { return narrow ? p * 64 : fit(std::floor(p / 64), CV_8U, policy); }));
    }

    const int low = narrow ? 90 : -9000, high = narrow ? 200 : 20000;
    vx_pixel_value_t lower{}, upper{};
    lower.S32 = low;
    upper.S32 = high;
    vx_threshold binary = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, format, kU8);
    vx_threshold range = vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, format, kU8);
    vxCopyThresholdValue(binary, &lower, VX_WRITE_ONLY, kHost);
    vxCopyThresholdRange(range, &lower, &upper, VX_WRITE_ONLY, kHost);
    expect(vxThresholdNode(graph, a, binary, mask), mask, [&] { return read(a) > low; });
    expect(vxThresholdNode(graph, a, range, mask), mask,
           [&] { return (read(a) >= low) & (read(a) <= high); });

    const Mat entries(1, narrow ? 256 : 65536, depth_of(format));
    vx_lut table = vxCreateLUT(context, narrow ? VX_TYPE_UINT8 : VX_TYPE_INT16, entries.cols);
    before_each_run([=] {
      randomize(entries);
      vxCopyLUT(table, entries.data, VX_WRITE_ONLY, kHost);
    });
    expect(vxTableLookupNode(graph, a, table, same), same, each([&](int p) {
             return narrow ? entries.at<uint8_t>(p) : entries.at<int16_t>(p + 32768);
           }));
  }
}

TEST_F(Kernel, MagnitudeAndPhase) {
  vx_image x = input(kS16), y = input(kS16), length = image(kS16), angle = image(kU8);
  expect(
      vxMagnitudeNode(graph, x, y, length), length,
      [&] {
        return combined(read(x), read(y),
                        [](double p, double q) { return std::min(std::hypot(p, q), 32767.0); });
      },
      0.51);
  run(vxPhaseNode(graph, x, y, angle), [&] {
    const Mat exact = combined(read(y), read(x),
                               [](double p, double q) { return std::atan2(p, q) * 128 / CV_PI; });
    const Mat error =
        combined(read(angle), exact, [](double p, double q) { return std::remainder(p - q, 256); });
    EXPECT_LE(cv::norm(error, cv::NORM_INF), 0.6);
  });
}

struct ColorFormat {
  vx_df_image code;
  int across, down;  // pixels for each sample of chroma
  int channels = 3;
};

constexpr ColorFormat kColorFormats[] = {{VX_DF_IMAGE_RGB, 1, 1},  {VX_DF_IMAGE_RGBX, 1, 1, 4},
                                         {VX_DF_IMAGE_NV12, 2, 2}, {VX_DF_IMAGE_NV21, 2, 2},
                                         {VX_DF_IMAGE_UYVY, 2, 1}, {VX_DF_IMAGE_YUYV, 2, 1},
                                         {VX_DF_IMAGE_IYUV, 2, 2}, {VX_DF_IMAGE_YUV4, 1, 1}};
const cv::Size kEvenSize(70, 22);

class Color : public Kernel {
 protected:
  static bool is_rgb(vx_df_image code) {
    return code == VX_DF_IMAGE_RGB || code == VX_DF_IMAGE_RGBX;
  }

  static Mat channel(vx_image image, vx_df_image code, int index) {
    const auto part = [](const Mat& pixels, int channels, int which) {
      Mat result;
      cv::extractChannel(pixels.reshape(channels), result, which);
      return result;
    };
    switch (code) {
      case VX_DF_IMAGE_NV12:
        return index ? part(read(image, 1), 2, index - 1) : read(image);
      case VX_DF_IMAGE_NV21:
        return index ? part(read(image, 1), 2, 2 - index) : read(image);
      case VX_DF_IMAGE_UYVY:
        return index ? part(read(image), 4, 2 * index - 2) : part(read(image), 2, 1);
      case VX_DF_IMAGE_YUYV:
        return index ? part(read(image), 4, 2 * index - 1) : part(read(image), 2, 0);
      default:
        return is_rgb(code) ? part(read(image), 0, index) : read(image, index);
    }
  }

  // A channel of the converted image, by BT.709, before any rounding.
  static Mat converted(vx_image image, vx_df_image from, const ColorFormat& to, int index) {
    constexpr double kToYuv[3][4] = {
        {0.2126, 0.7152, 0.0722, 0}, {-0.1146, -0.3854, 0.5, 128}, {0.5, -0.4542, -0.0458, 128}};
    constexpr double kToRgb[3][4] = {{1, 0, 1.5748, -128 * 1.5748},
                                     {1, -0.1873, -0.4681, 128 * 0.6554},
                                     {1, 1.8556, 0, -128 * 1.8556}};
    Mat full[3];
    for (int k = 0; k < 3; ++k)
      cv::resize(real(channel(image, from, k)), full[k], kEvenSize, 0, 0, cv::INTER_NEAREST);
    Mat result = full[index];
    if (is_rgb(from) != is_rgb(to.code)) {
      const double* w = (is_rgb(from) ? kToYuv : kToRgb)[index];
      result = cv::min(cv::max(full[0] * w[0] + full[1] * w[1] + full[2] * w[2] + w[3], 0), 255);
    }
    if (index) cv::resize(result, result, {}, 1.0 / to.across, 1.0 / to.down, cv::INTER_AREA);
    return result;
  }
};

TEST_F(Color, ExtractAndCombine) {
  for (const ColorFormat& format : kColorFormats) {
    vx_image whole = input(format.code, kEvenSize), result = image(format.code, kEvenSize),
             parts[4] = {};
    for (int k = 0; k < format.channels; ++k) {
      const cv::Size size = channel(whole, format.code, k).size();
      vx_image part = image(kU8, size);
      expect(vxChannelExtractNode(graph, whole, VX_CHANNEL_0 + k, part), part,
             [&] { return channel(whole, format.code, k); });
      parts[k] = input(kU8, size);
    }
    run(vxChannelCombineNode(graph, parts[0], parts[1], parts[2], parts[3], result), [&] {
      for (int k = 0; k < format.channels; ++k)
        expect_near(channel(result, format.code, k), read(parts[k]));
    });
  }
}

TEST_F(Color, Convert) {
  int pairs = 0;
  for (const ColorFormat& from : kColorFormats) {
    vx_image source = input(from.code, kEvenSize);
    for (const ColorFormat& to : kColorFormats) {
      if (from.code == to.code || from.code == VX_DF_IMAGE_YUV4 || to.across > to.down) continue;
      if (from.across > from.down && to.code == VX_DF_IMAGE_YUV4) continue;
      ++pairs;
      vx_image result = image(to.code, kEvenSize);
      run(vxColorConvertNode(graph, source, result), [&] {
        for (int k = 0; k < 3; ++k) {
          expect_near(channel(result, to.code, k), converted(source, from.code, to, k),
                      is_rgb(from.code) == is_rgb(to.code) ? 0.5 : 1.5);
        }
        if (to.channels == 4) expect_near(channel(result, to.code, 3), Mat(kEvenSize, CV_8U, 255));
      });
    }
  }
  EXPECT_EQ(pairs, 35);
}

TEST_F(Color, ConvertFromBt601) {
  vx_image source = input(VX_DF_IMAGE_IYUV, kEvenSize), result = image(VX_DF_IMAGE_RGB, kEvenSize);
  const vx_enum space = VX_COLOR_SPACE_BT601_625;
  vxSetImageAttribute(source, VX_IMAGE_SPACE, &space, sizeof space);
  expect(
      vxColorConvertNode(graph, source, result), result,
      [&] {
        std::vector<Mat> planes{read(source, 0), read(source, 2), read(source, 1)};
        for (Mat& plane : planes) cv::resize(plane, plane, kEvenSize, 0, 0, cv::INTER_NEAREST);
        Mat expected;
        cv::merge(planes, expected);
        cv::cvtColor(expected, expected, cv::COLOR_YCrCb2RGB);
        return expected;
      },
      1);
}

// Pads the image as the border says, and lets `filter` work on that.
Mat bordered(const Mat& image, vx_enum border,
             const std::function<void(const Mat&, Mat&)>& filter) {
  constexpr int kMargin = 8;
  Mat padded, result;
  cv::copyMakeBorder(image, padded, kMargin, kMargin, kMargin, kMargin,
                     border == VX_BORDER_CONSTANT ? cv::BORDER_CONSTANT : cv::BORDER_REPLICATE,
                     kBorderValue);
  filter(padded, result);
  return result(cv::Rect({kMargin, kMargin}, image.size()));
}

Mat correlated(const Mat& image, vx_enum border, const Mat& weights, double divisor, int depth) {
  const Mat sums = bordered(real(image), border, [&](const Mat& from, Mat& to) {
    cv::filter2D(from, to, -1, real(weights));
  });
  return combined(sums, sums, [&](double sum, double) {
    return fit(std::trunc(std::rint(sum) / divisor), depth, kSaturate);
  });
}

TEST_F(Kernel, Filters3x3) {
  const Mat binomial = (cv::Mat1d(1, 3) << 1, 2, 1), slope = (cv::Mat1d(1, 3) << -1, 0, 1);
  for (const cv::Size size : {kSize, cv::Size(1, 1), cv::Size(2311, 5), cv::Size(3, 131)}) {
    vx_image a = input(kU8, size), b = image(kU8, size), x = image(kS16, size),
             y = image(kS16, size);
    for (const vx_enum border : {VX_BORDER_REPLICATE, VX_BORDER_CONSTANT}) {
      const auto linear = [&](vx_node node, vx_image output, const Mat& weights, double divisor) {
        expect(
            node, output, [&] { return correlated(read(a), border, weights, divisor, CV_16S); }, 0,
            border);
      };
      const auto ranked = [&](vx_node node, void (*filter)(const Mat&, Mat&)) {
        expect(node, b, [&] { return bordered(read(a), border, filter); }, 0, border);
      };
      linear(vxBox3x3Node(graph, a, b), b, Mat::ones(3, 3, CV_8U), 9);
      linear(vxGaussian3x3Node(graph, a, b), b, binomial.t() * binomial, 16);
      linear(vxSobel3x3Node(graph, a, x, nullptr), x, binomial.t() * slope, 1);
      linear(vxSobel3x3Node(graph, a, nullptr, y), y, slope.t() * binomial, 1);
      linear(vxSobel3x3Node(graph, a, x, y), x, binomial.t() * slope, 1);
      linear(vxSobel3x3Node(graph, a, x, y), y, slope.t() * binomial, 1);
      ranked(vxMedian3x3Node(graph, a, b),
             [](const Mat& from, Mat& to) { cv::medianBlur(from, to, 3); });
      ranked(vxErode3x3Node(graph, a, b),
             [](const Mat& from, Mat& to) { cv::erode(from, to, {}); });
      ranked(vxDilate3x3Node(graph, a, b),
             [](const Mat& from, Mat& to) { cv::dilate(from, to, {}); });
    }
  }
}

TEST_F(Kernel, Convolve) {
  vx_image a = input(kU8);
  for (const cv::Size size :
       {cv::Size(3, 9), cv::Size(5, 5), cv::Size(7, 3), cv::Size(9, 9), cv::Size(15, 11)}) {
    for (const vx_df_image format : {kU8, kS16}) {
      const uint32_t scale = format == kU8 ? 64 : 1024;
      Mat weights(size, CV_16S), flipped;
      cv::randu(weights, format == kU8 ? -30 : -32768, format == kU8 ? 33 : 32768);
      if (format == kS16) weights.at<int16_t>(0) = 32767;
      cv::flip(weights, flipped, -1);
      vx_convolution matrix = vxCreateConvolution(context, size.width, size.height);
      vxCopyConvolutionCoefficients(matrix, weights.data, VX_WRITE_ONLY, kHost);
      vxSetConvolutionAttribute(matrix, VX_CONVOLUTION_SCALE, &scale, sizeof scale);
      vx_image b = image(format);
      expect(vxConvolveNode(graph, a, matrix, b), b, [&] {
        return correlated(read(a), VX_BORDER_REPLICATE, flipped, scale, depth_of(format));
      });
    }
  }
}

TEST_F(Kernel, NonLinearFilter) {
  vx_image a = input(kU8), b = image(kU8);
  for (const cv::Size size : {cv::Size(2, 2), cv::Size(3, 3), cv::Size(5, 3), cv::Size(5, 5),
                              cv::Size(7, 7), cv::Size(9, 9)}) {
    cv::Mat1b mask(size);
    cv::randu(mask, 0, 5);
    mask(0, 0) = 1;
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_UINT8, size.width, size.height);
    vxCopyMatrix(matrix, mask.data, VX_WRITE_ONLY, kHost);
    std::vector<cv::Point> taps;
    cv::findNonZero(mask, taps);
    for (const auto& [function, rank] : {std::pair(VX_NONLINEAR_FILTER_MIN, size_t{0}),
                                         {VX_NONLINEAR_FILTER_MEDIAN, taps.size() / 2},
                                         {VX_NONLINEAR_FILTER_MAX, taps.size() - 1}}) {
      const size_t wanted = rank;
      expect(vxNonLinearFilterNode(graph, function, a, matrix, b), b, [&] {
        return tabulate(kSize, [&, at = sampler(read(a))](int x, int y) {
          std::multiset<double> values;
          for (const cv::Point tap : taps)
            values.insert(at(x + tap.x - size.width / 2, y + tap.y - size.height / 2));
          return *std::next(values.begin(), wanted);
        });
      });
    }
  }
}

TEST_F(Kernel, NonMaxSuppression) {
  const auto few_values = [](int count) {
    return [=] {
      Mat values(kSize, CV_8U);
      cv::randu(values, 0, count);
      return values;
    };
  };
  vx_image some = input(few_values(2));
  for (vx_image a : {input(few_values(9)), input(kS16)}) {
    const bool narrow = read(a).depth() == CV_8U;
    vx_image b = image(narrow ? kU8 : kS16);
    for (vx_image mask : {vx_image{}, some}) {
      for (const int size : {1, 3, 7}) {
        expect(vxNonMaxSuppressionNode(graph, a, mask, size, b), b, [&] {
          return tabulate(
              kSize, [&, at = sampler(read(a)), masked = sampler(read(some))](int x, int y) {
                bool kept = true;
                for (int k = 0; k < size * size; ++k) {
                  const int u = x + k % size - size / 2, v = y + k / size - size / 2;
                  if (mask && (masked(u, v) != 0 || masked(x, y) != 0)) continue;
                  kept &= k <= size * size / 2 ? at(x, y) >= at(u, v) : at(x, y) > at(u, v);
                }
                return kept ? at(x, y) : narrow ? 0 : -32768;
              });
        });
      }
    }
  }
}

TEST_F(Kernel, BinaryPatterns) {
  vx_image a = input(kU8), b = image(kU8);
  constexpr int kX[] = {-1, 0, 1, 1, 1, 0, -1, -1}, kY[] = {-1, -1, -1, 0, 1, 1, 1, 0};
  for (const auto& test :
       {std::pair(VX_LBP, 3), {VX_LBP, 5}, {VX_ULBP, 3}, {VX_ULBP, 5}, {VX_MLBP, 5}}) {
    const vx_enum kind = test.first;
    expect(vxLBPNode(graph, a, kind, test.second, b), b, [&] {
      return tabulate(kSize, [&, at = sampler(read(a))](int x, int y) {
        int ring[8], sum = 1;
        for (int k = 0; k < 8; ++k) {
          const int distance = kind == VX_MLBP || k % 2 ? test.second / 2 : 1;
          sum += ring[k] = at(x + kX[k] * distance, y + kY[k] * distance);
        }
        uint8_t code = 0;
        for (int k = 0; k < 8; ++k)
          code |= (kind == VX_MLBP ? ring[k] > sum / 8 : ring[k] >= at(x, y)) << k;
        return kind == VX_ULBP && std::popcount<uint8_t>(code ^ std::rotl(code, 1)) > 2 ? 9 : code;
      });
    });
  }
}

}  // namespace
}  // namespace paag::vx_test
