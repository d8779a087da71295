// Ordinary OpenGL programs, each of which draws into a fresh context.
#pragma once

#include <GL/gl.h>

#include <array>
#include <cstdint>
#include <map>
#include <string>

#include "runtime/device/image.h"

namespace paag::scenes {

using Scene = void (*)();
using Vector = std::array<float, 4>;

// Whole pictures, for the table of cycles too.
const std::map<std::string, Scene>& pictures();

// One part of OpenGL each.
const std::map<std::string, Scene>& features();

// Prints what queries answer and which errors calls give.
void print_transcript();

// The same numbers with any standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : state_(seed) {}

  uint32_t below(uint32_t limit) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return (state_ >> 33) % limit;
  }
  float between(float least, float most) { return least + (most - least) * below(65536) / 65536; }
  Vector vector(float least, float most) {
    return {between(least, most), between(least, most), between(least, most), between(least, most)};
  }

 private:
  uint64_t state_;
};

// With the frame's shape; `slope` is the tangent of half the vertical angle.
void perspective(double slope, double near, double far);

void clear(float red, float green, float blue, float alpha = 1);

// Around the z axis, with normals and texture coordinates.
void torus(float radius, float thickness, int rings, int sides);

// Soft stripes and checks in RGBA.
Image pattern(uint32_t width, uint32_t height);

}  // namespace paag::scenes
