#include "tools/paag-workload/pictures.h"

namespace paag::workloads {
namespace {

uint8_t to_sample(float level) { return level > 0 ? std::lround(std::min(level, 1.0F) * 255) : 0; }

void append(std::string& samples, Colour colour) {
  for (const uint8_t sample : {colour.red, colour.green, colour.blue}) samples += char(sample);
}

void set_pixel(Image& picture, double x, double y, Colour colour) {
  if (!(x >= 0 && y >= 0 && x < picture.width && y < picture.height)) return;
  char* pixel = &picture.samples[(size_t(y) * picture.width + size_t(x)) * 3];
  for (const uint8_t sample : {colour.red, colour.green, colour.blue}) *pixel++ = char(sample);
}

// Random heights on a lattice of that spacing, joined by planes.
void add_octave(std::span<float> heights, uint32_t width, uint32_t spacing, float amplitude,
                Random& random) {
  const size_t height = heights.size() / width, across = width / spacing + 2;
  std::vector<float> lattice(across * (height / spacing + 2)), row(across);
  for (float& node : lattice) node = amplitude * random.uniform();
  const float step = 1.0F / spacing;
  for (size_t y = 0; y < height; ++y) {
    const float* above = &lattice[y / spacing * across];
    for (size_t i = 0; i < across; ++i) {
      row[i] = above[i] + (above[i + across] - above[i]) * (y % spacing * step);
    }
    for (size_t node = 0, x = 0; x < width; ++node) {
      const float slope = (row[node + 1] - row[node]) * step;
      for (uint32_t i = 0; i < spacing && x < width; ++i)
        heights[y * width + x++] += row[node] + slope * i;
    }
  }
}

}  // namespace

Image read_grey(const std::filesystem::path& path) {
  Image image = read_image(path);
  const size_t pixels = size_t{image.width} * image.height;
  for (size_t i = 0; i < pixels; ++i) {
    const auto* pixel = reinterpret_cast<const uint8_t*>(&image.samples[i * image.channels]);
    image.samples[i] = char(image.channels < 3  // the weights of ITU-R BT.601
                                ? pixel[0]
                                : (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) / 1000);
  }
  image.samples.resize(pixels);
  image.channels = 1;
  return image;
}

std::vector<float> terrain(Random& random, uint32_t width, uint32_t height) {
  std::vector<float> heights(size_t{width} * height);
  for (const uint32_t spacing : {2, 5, 13, 37, 101}) {
    add_octave(heights, width, spacing, std::sqrt(float(spacing)), random);
  }
  const auto [lowest, highest] = std::ranges::minmax(heights);
  for (float& value : heights) value = highest > lowest ? (value - lowest) / (highest - lowest) : 0;
  return heights;
}

Image grey_picture(std::span<const float> values, uint32_t width, float low, float high) {
  Image picture{width, uint32_t(values.size() / width), 1, {}};
  for (const float value : values) picture.samples += char(to_sample((value - low) / (high - low)));
  return picture;
}

Colour heat(float level) {
  return {to_sample(3 * level), to_sample(3 * level - 1), to_sample(3 * level - 2)};
}

Image heat_picture(std::span<const float> values, uint32_t width, float low, float high) {
  Image picture{width, uint32_t(values.size() / width), 3, {}};
  for (const float value : values) append(picture.samples, heat((value - low) / (high - low)));
  return picture;
}

Image blank_picture(uint32_t width, uint32_t height, Colour colour) {
  Image picture{width, height, 3, {}};
  for (size_t i = 0; i < size_t{width} * height; ++i) append(picture.samples, colour);
  return picture;
}

void draw_dot(Image& picture, double x, double y, double radius, Colour colour) {
  const int reach = static_cast<int>(radius);
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      if (dx * dx + dy * dy <= radius * radius) set_pixel(picture, x + dx, y + dy, colour);
    }
  }
}

void draw_line(Image& picture, double x0, double y0, double x1, double y1, Colour colour) {
  // The bound keeps a wild end from costing time.
  const int steps = 1 + static_cast<int>(std::fmin(std::hypot(x1 - x0, y1 - y0), 1e5));
  for (int i = 0; i <= steps; ++i) {
    set_pixel(picture, x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps, colour);
  }
}

}  // namespace paag::workloads
