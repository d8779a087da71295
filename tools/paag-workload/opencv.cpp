#include "tools/paag-workload/opencv.h"

#include <opencv2/imgproc.hpp>

namespace paag::workloads {
namespace {

// The samples themselves, so that OpenCV can write a result in place.
cv::Mat band_of(const Raster& raster, int band) {
  return {raster.height, raster.width, raster.sample_bytes == 1 ? CV_8U : CV_16U,
          const_cast<uint8_t*>(&raster.data[raster.offset_of(band, 0, 0)])};
}

// OpenCV works in single precision here, in which a high mean would drown the detail.
cv::Mat without_mean(const Raster& raster) {
  const cv::Mat band = band_of(raster, 0);
  cv::Mat result;
  band.convertTo(result, CV_32F, 1, -std::round(cv::mean(band)[0]));
  return result;
}

// pyrUp has no choice of border, so it is given one.
cv::Mat doubled(const cv::Mat& small, cv::Size size) {
  cv::Mat framed, large;
  cv::copyMakeBorder(small, framed, 1, 1, 1, 1, cv::BORDER_REPLICATE);
  cv::pyrUp(framed, large);
  return large(cv::Rect({2, 2}, size));
}

// The details from the finest on, and then the smallest image.
std::vector<cv::Mat> laplacian_pyramid(const cv::Mat& band, int levels, double one) {
  std::vector<cv::Mat> pyramid(levels + 1);
  band.convertTo(pyramid[0], CV_16S, one);
  for (int level = 0; level < levels; ++level) {
    cv::pyrDown(pyramid[level], pyramid[level + 1], {}, cv::BORDER_REPLICATE);
    pyramid[level] -= doubled(pyramid[level + 1], pyramid[level].size());
  }
  return pyramid;
}

}  // namespace

Raster opencv_filter(const Raster& raster, std::span<const float> kernel, int kernel_width) {
  const cv::Mat weights(kernel.size() / kernel_width, kernel_width, CV_32F,
                        const_cast<float*>(kernel.data()));
  Raster result = raster;
  for (int band = 0; band < raster.bands; ++band) {
    cv::filter2D(band_of(raster, band), band_of(result, band), -1, weights, {-1, -1}, 0,
                 cv::BORDER_REPLICATE);
  }
  return result;
}

Raster opencv_median(const Raster& raster, int window) {
  Raster result = raster;
  for (int band = 0; band < raster.bands; ++band) {
    cv::medianBlur(band_of(raster, band), band_of(result, band), window);
  }
  return result;
}

std::vector<float> opencv_correlation(const Raster& area, const Raster& pattern) {
  cv::Mat_<float> surface;
  cv::matchTemplate(without_mean(area), without_mean(pattern), surface, cv::TM_CCOEFF_NORMED);
  return {surface.begin(), surface.end()};
}

Raster opencv_pyramid(std::span<const Raster> images, int levels, int gain, int fraction_bits) {
  // OpenCV rounds a tie to even. These nudges, less than the last bit, send it up or down.
  const double one = 1 << fraction_bits, up = 0.25 / one, down = -0.25;
  Raster result = images[0];
  for (int band = 0; band < result.bands; ++band) {
    const auto a = laplacian_pyramid(band_of(images.front(), band), levels, one);
    const auto b =
        images.size() == 1 ? a : laplacian_pyramid(band_of(images[1], band), levels, one);
    cv::Mat image;
    cv::addWeighted(a[levels], 0.5, b[levels], 0.5, down, image);
    for (int level = levels - 1; level >= 0; --level) {
      cv::Mat detail = a[level].clone();
      b[level].copyTo(detail, cv::abs(b[level]) > cv::abs(a[level]));
      const double factor = images.size() == 1 ? gain / one : 1;
      cv::addWeighted(doubled(image, detail.size()), 1, detail, factor, up, detail);
      image = detail;
    }
    image.convertTo(band_of(result, band), CV_8U, 1 / one, up);
  }
  return result;
}

}  // namespace paag::workloads
