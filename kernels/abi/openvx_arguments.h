// The arguments of the built-in OpenVX kernels' steps, for host and device. Every field is a word.
#pragma once

#include "kernels/abi/openvx.h"

namespace paag::vx::args {

// Pixel by pixel

struct Overflow {
  uint32_t saturate;
};

struct Depth {
  int32_t shift;
  uint32_t saturate;
};

struct Multiply {
  float scale;
  int32_t shift;  // if the scale is 2 to the minus this; else negative
  uint32_t to_nearest;
  int32_t lowest, highest;
};

struct Weight {
  float alpha;
};

struct Range {
  int32_t lowest, highest;
  uint32_t inside, outside;
};

struct Table {
  PAAG_VX_POINTER(const void) zero;  // the entry of pixel value 0
  int32_t lowest, highest;
};

struct Rescale {
  float unit, offset, factor;  // (x * unit - offset) * factor
  int32_t lowest, highest;
};

struct Bytes {
  int32_t count;  // of a pixel; or which of them
};

// Colour

struct Packed422 {
  uint32_t luma_first;
};

struct ToRgb {
  int32_t red_v, green_u, green_v, blue_u;  // in 128ths
  int32_t rows;                             // of luma for one of chroma
};

// Neighbourhoods

struct Gradient {
  int32_t shift;
};

// A row of a convolution has 4 words of weights for each word of pixels that it reaches: one for
// each output pixel in a word. The weights are signed digits in base 256, the highest first.
struct Convolution {
  PAAG_VX_POINTER(const uint32_t) weights;  // [digits][rows][words][4]
  int32_t digits, radius_y, shift;
  uint32_t wide;  // the output is S16
};

struct Tap {
  int32_t dx, dy;
};

struct Rank {
  PAAG_VX_POINTER(const Tap) taps;
  int32_t count;
  // Rows of all 0 and all 255, which fill up a median's sorting network.
  PAAG_VX_POINTER(const uint8_t) black;
  PAAG_VX_POINTER(const uint8_t) white;
};

struct Window {
  int32_t radius;
};

struct Pattern {
  uint32_t uniform;
};

struct WeightedTap {
  int32_t dx, dy;
  float weight;
};

struct Bilateral {
  PAAG_VX_POINTER(const WeightedTap) taps;
  int32_t count;
  PAAG_VX_POINTER(const float) by_difference;
  int32_t last_difference;
  int32_t channels, outputs;
};

// Geometry

struct Source {
  paag_vx_plane plane;
  int32_t left, top;  // of the plane in its image
  uint32_t bilinear;
  int32_t constant;  // beyond the edges; if negative, they are replicated
};

struct Warp {
  Source source;
  float x[3], y[3], z[3];  // each is [0] * x + [1] * y + [2]
};

// Statistics

struct Counts {
  PAAG_VX_POINTER(uint32_t) counts;
};

struct Bins {
  PAAG_VX_POINTER(const uint32_t) counts;
  PAAG_VX_POINTER(const uint16_t) first_values;  // one more than there are bins
  PAAG_VX_POINTER(uint32_t) bins;
  int32_t bin_count;
};

struct Equalize {
  PAAG_VX_POINTER(const uint32_t) counts;
  PAAG_VX_POINTER(uint8_t) table;
  uint32_t pixels;
};

struct Moments {
  PAAG_VX_POINTER(uint64_t) sums;  // of pixels, then of their squares
  uint32_t pixels;
  PAAG_VX_POINTER(float) mean;
  PAAG_VX_POINTER(float) deviation;  // may be null
};

struct Integral {
  paag_vx_plane input, output;
  PAAG_VX_POINTER(uint32_t) bands;  // a row for each worker
  PAAG_VX_POINTER(uint32_t) runs;   // a word for each row
};

// Where points go, in raster order.
struct Points {
  PAAG_VX_POINTER(uint32_t) row_counts;
  PAAG_VX_POINTER(paag_vx_array) array;  // may be null, as may `total`
  uint32_t capacity;
  PAAG_VX_POINTER(uint32_t) total;
  uint32_t total_words;  // 2 for a vx_size
};

struct Extreme {
  PAAG_VX_POINTER(void) value;
  Points points;
};

struct Extremes {
  paag_vx_plane input;
  int32_t left, top;                // of `input` in its image
  PAAG_VX_POINTER(uint32_t) found;  // 32767 - minimum, maximum + 32768
  Extreme of[2];
  uint32_t locate;
};

// Features

struct Coordinates {
  int32_t x, y;
};

struct Keypoint {
  int32_t x, y;
  float strength, scale, orientation;
  int32_t tracking_status;
  float error;
};

struct Rectangle {
  int32_t left, top, right, bottom;  // the last two lie outside
};

struct Marks {
  paag_vx_plane marks;
  Points points;
};

struct Hysteresis {
  int32_t low, high;
  int32_t shift;  // of the gradients
  uint32_t euclidean;
};

struct Fast {
  Rectangle region;
  int32_t threshold;
};

struct HarrisResponse {
  float unit, sensitivity, threshold;
};

// Sorts by strength, then in raster order.
struct Candidate {
  uint32_t place;  // y << 16 | x
  float strength;
};

struct Corners {
  Rectangle region;
  PAAG_VX_POINTER(uint32_t) count;
  PAAG_VX_POINTER(Candidate) candidates;
  PAAG_VX_POINTER(Candidate) spare;
  float distance;
  int32_t cell_shift, cells_across;  // of a grid with a ring of empty cells around it
  PAAG_VX_POINTER(uint32_t) cells;
  Points points;
};

constexpr int kLargestFlowWindow = 31;

struct FlowLevel {
  paag_vx_plane before, after;
  float scale;
};

struct Flow {
  PAAG_VX_POINTER(const FlowLevel) levels;
  int32_t level_count;
  PAAG_VX_POINTER(const paag_vx_array) points;
  PAAG_VX_POINTER(const paag_vx_array) estimates;
  PAAG_VX_POINTER(paag_vx_array) tracked;
  PAAG_VX_POINTER(uint32_t) next_point;
  int32_t window;
  uint32_t iterations;
  float epsilon;
};

struct Match {
  paag_vx_plane image, pattern;  // word-aligned, with room to the right
};

struct Direction {
  float cos, sin;
};

struct Line {
  float start_x, start_y, end_x, end_y;
};

constexpr int kMostAngles = 4096;

struct Hough {
  PAAG_VX_POINTER(paag_vx_array) pixels;  // Coordinates, which count from `left` and `top`
  int32_t left, top;
  PAAG_VX_POINTER(uint8_t) marks;  // for each pixel of the image
  int32_t width, height;
  PAAG_VX_POINTER(const Direction) normals;  // divided by the resolution of distance
  int32_t angles, distances;
  PAAG_VX_POINTER(int32_t) votes;
  int32_t threshold, length, gap;
  Points lines;
};

struct HogCells {
  paag_vx_plane image;
  int32_t cell_width, cell_height, bin_count;
  PAAG_VX_POINTER(const Direction) bounds;  // where each bin begins
  PAAG_VX_POINTER(int16_t) magnitudes;
  PAAG_VX_POINTER(int16_t) bins;
};

// Sizes are in cells.
struct HogFeatures {
  PAAG_VX_POINTER(const int16_t) magnitudes;  // may be null
  PAAG_VX_POINTER(const int16_t) bins;
  PAAG_VX_POINTER(int16_t) features;
  int32_t cells_across, bin_count;
  Coordinates block, block_stride, blocks, window_stride, windows;
  float threshold;
};

// Tensors and other objects

constexpr int kMostDimensions = 6;

struct Dimension {
  int32_t size, from_stride, to_stride;
};

struct StridedCopy {
  PAAG_VX_POINTER(const uint8_t) from;
  PAAG_VX_POINTER(uint8_t) to;
  int32_t element_bytes;
  Dimension dimensions[kMostDimensions];
};

struct ArrayCopy {
  PAAG_VX_POINTER(const paag_vx_array) from;
  PAAG_VX_POINTER(paag_vx_array) to;
  uint32_t item_bytes;
};

struct Matrix {
  PAAG_VX_POINTER(uint8_t) elements;
  int32_t stride_x, stride_y;
};

constexpr int kProductRows = 4, kProductColumns = 4;  // are computed together

// The factors both have a row of `words` for each sum, and are padded with zeros to whole blocks.
struct Product {
  PAAG_VX_POINTER(const uint32_t) left;
  PAAG_VX_POINTER(const uint32_t) right;
  int32_t words, width, height;
  Matrix addend, output;
};

enum class Operation : uint32_t {
  And,
  Or,
  Xor,
  Nand,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulus,
  Min,
  Max,
};

struct Number {
  PAAG_VX_POINTER(void) value;
  uint32_t bytes, is_signed, is_float;
};

struct ScalarOperation {
  Operation operation;
  Number a, b, result;
};

}  // namespace paag::vx::args
