// Histograms of oriented gradients. The bins of a cell lie together, as do a block's features.
#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

// The last bin that begins no later than this direction, by bisection.
INLINE int bin_of(const args::HogCells& a, int x, int y) {
  // In which half turn it lies decides against the bounds in the other.
  const bool second_half = y < 0 || (y == 0 && x < 0);
  const int middle = (a.bin_count + 1) / 2;
  int low = second_half ? middle - 1 : 0, high = second_half ? a.bin_count : middle;
  while (high - low > 1) {
    const int bin = (low + high) >> 1;
    const bool begun = a.bounds[bin].cos * y - a.bounds[bin].sin * x > -1e-4F;
    low = begun ? bin : low;
    high = begun ? high : bin;
  }
  return low;
}

INLINE void fill_cell(const args::HogCells& a, int left, int top, int cell) {
  int16_t* bins = a.bins + cell * a.bin_count;
  for (int bin = 0; bin < a.bin_count; ++bin) bins[bin] = 0;
  const int area = a.cell_width * a.cell_height, last = a.image.width - 1;
  const int least = min(area, 1024) * min(area, 1024);
  const float share = 1.0F / area;
  int total = 0;
  for (int y = top; y < top + a.cell_height; ++y) {
    const uint8_t *above = line(a.image, max(y - 1, 0)), *here = line(a.image, y);
    const uint8_t* below = line(a.image, min(y + 1, a.image.height - 1));
    int west = here[max(left - 1, 0)], centre = here[left];
    _Pragma("unroll 4") for (int x = left; x < left + a.cell_width; ++x) {
      const int east = here[min(x + 1, last)], gx = east - west, gy = below[x] - above[x];
      west = centre;
      centre = east;
      // Each vote is rounded down, so most are 0.
      const int square = gx * gx + gy * gy;
      if (__builtin_expect(square < least, 1)) continue;
      const int vote = __builtin_sqrtf(square) * share + 1e-6F;
      bins[bin_of(a, gx, gy)] += vote;
      total += vote;
    }
  }
  a.magnitudes[cell] = total;
}

INLINE float norm_of(float squares) { return __builtin_sqrtf(squares + 1e-14F); }

// L2-Hys, with results in 256ths.
INLINE void fill_block(const args::HogFeatures& a, int first_cell, int16_t* features) {
  const int run = a.block.x * a.bin_count;
  float squares = 0;
  for (int y = 0; y < a.block.y; ++y) {
    const int cell = first_cell + y * a.cells_across;
    const int16_t* values = a.magnitudes ? a.magnitudes + cell : a.bins + cell * a.bin_count;
    for (int i = 0; i < (a.magnitudes ? a.block.x : run); ++i) squares += values[i] * values[i];
  }
  const float norm = norm_of(squares), limit = a.threshold > 0 ? a.threshold : 127;
  uint32_t clipped_squares = 0;
  int16_t* next = features;
  for (int y = 0; y < a.block.y; ++y) {
    const int16_t* bins = a.bins + (first_cell + y * a.cells_across) * a.bin_count;
    for (int i = 0; i < run; ++i) {
      int feature = bins[i];
      if (feature) feature = paag_sat_s16(truncate(__builtin_fminf(feature / norm, limit) * 256));
      clipped_squares += feature * feature;
      *next++ = feature;
    }
  }
  if (a.threshold <= 0 || clipped_squares == 0) return;
  const float clipped_norm = norm_of(clipped_squares);
  for (; features < next; ++features) {
    if (*features) *features = int(*features / clipped_norm * 256);
  }
}

}  // namespace

PAAG_VX_STEP void hog_cells(const args::HogCells* from) {
  const auto a = *from;
  const int across = a.image.width / a.cell_width;
  const Share cells(across * (a.image.height / a.cell_height));
  for (int cell = cells.begin; cell < cells.end; ++cell) {
    fill_cell(a, cell % across * a.cell_width, cell / across * a.cell_height, cell);
  }
}

PAAG_VX_STEP void hog_features(const args::HogFeatures* from) {
  const auto a = *from;
  const int length = a.block.x * a.block.y * a.bin_count;
  const Share windows(a.windows.x * a.windows.y);
  int16_t* features = a.features + windows.begin * a.blocks.x * a.blocks.y * length;
  for (int window = windows.begin; window < windows.end; ++window) {
    const int left = window % a.windows.x * a.window_stride.x;
    const int top = window / a.windows.x * a.window_stride.y;
    for (int y = 0; y < a.blocks.y; ++y) {
      for (int x = 0; x < a.blocks.x; ++x, features += length) {
        fill_block(a, (top + y * a.block_stride.y) * a.cells_across + left + x * a.block_stride.x,
                   features);
      }
    }
  }
}

}  // namespace paag::vx
