// Numbers and pixels as programs hand them over: any of OpenGL's types, formats and layouts.
#pragma once

#include <limits>
#include <span>
#include <string_view>
#include <type_traits>

#include "runtime/opengl/state.h"

namespace paag::gl {

// An integer's whole range becomes 0 to 1, or -1 to 1.
template <class Number>
constexpr double normalise(Number value) {
  if constexpr (std::is_floating_point_v<Number>) {
    return value;
  } else {
    constexpr double kMost = std::numeric_limits<std::make_unsigned_t<Number>>::max();
    return (std::is_signed_v<Number> ? 2.0 * value + 1 : value) / kMost;
  }
}

// To the nearest that the type has; a NaN gives an integer 0.
template <class Number>
Number convert(double value, bool normalised) {
  if constexpr (std::is_floating_point_v<Number>) {
    return value;
  } else {
    using Limits = std::numeric_limits<Number>;
    if (normalised) value *= Limits::max();
    return value != value ? 0 : glm::round(glm::clamp<double>(value, Limits::min(), Limits::max()));
  }
}

// The first `count` numbers, filled up from (0, 0, 0, 1).
template <class Number>
vec4 read_vector(const Number* values, int count, bool normalised = false) {
  vec4 vector(0, 0, 0, 1);
  for (int i = 0; i < count; ++i) vector[i] = normalised ? normalise(values[i]) : values[i];
  return vector;
}

// These throw GlError for what is no type of number.
size_t size_of(GLenum type);
double read_number(GLenum type, const void* from, bool normalised);

uint32_t to_word(vec4 colour);

// The places of a rectangle's pixels in a program's memory. Rows count from the bottom.
class PixelLayout {
 public:
  // Throws GlError.
  PixelLayout(const PixelStore& store, GLsizei width, GLenum format, GLenum type);

  std::vector<uint32_t> read_colours(const void* pixels, GLsizei height) const;

  // From pixel (x, y) on. Luminance is the sum of red, green and blue.
  void write_colours(void* pixels, int x, int y, std::span<const uint32_t> colours) const;

  // For depth and stencil values.
  void write_number(void* pixels, int x, int y, double value, bool normalised) const;

 private:
  size_t offset(int x, int y) const;
  void write(char* to, double value, bool normalised) const;

  PixelStore store_;
  GLsizei width_;
  GLenum type_;
  std::string_view parts_;  // a letter for each
  size_t number_bytes_;
};

}  // namespace paag::gl
