// Pictures as workloads take them in, make them up and draw them.
#pragma once

#include <span>
#include <vector>

#include "tools/paag-workload/workload.h"

namespace paag::workloads {

struct Colour {
  uint8_t red, green, blue;
};

// Any image file, as one channel of luma.
Image read_grey(const std::filesystem::path& path);

// A made-up landscape with detail at every scale: values from 0 to 1, row by row.
std::vector<float> terrain(Random& random, uint32_t width, uint32_t height);

// Rows of `width` values, from black at `low` to white at `high`.
Image grey_picture(std::span<const float> values, uint32_t width, float low, float high);

// Black through red and yellow to white, as `level` goes from 0 to 1.
Colour heat(float level);
Image heat_picture(std::span<const float> values, uint32_t width, float low, float high);

// A picture to draw on, in pixels from the top left. What falls outside is dropped.
Image blank_picture(uint32_t width, uint32_t height, Colour colour);
void draw_dot(Image& picture, double x, double y, double radius, Colour colour);
void draw_line(Image& picture, double x0, double y0, double x1, double y1, Colour colour);

}  // namespace paag::workloads
