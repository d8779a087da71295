#include "runtime/opengl/pixels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "runtime/opengl/error.h"
#include "support/types.h"

namespace paag::gl {
namespace {

using Bytes = std::array<uint8_t, 4>;
constexpr std::string_view kByteOrder = "rgba";

template <class Visit>
auto with_type(GLenum type, Visit visit) {
  switch (type) {
    case GL_BYTE:
      return visit(GLbyte{});
    case GL_UNSIGNED_BYTE:
      return visit(GLubyte{});
    case GL_SHORT:
      return visit(GLshort{});
    case GL_UNSIGNED_SHORT:
      return visit(GLushort{});
    case GL_INT:
      return visit(GLint{});
    case GL_UNSIGNED_INT:
      return visit(GLuint{});
    case GL_FLOAT:
      return visit(GLfloat{});
    case GL_DOUBLE:
      return visit(GLdouble{});
    default:
      throw bad_enum(type);
  }
}

std::string_view parts_of(GLenum format) {
  static constexpr std::pair<GLenum, std::string_view> kFormats[]{{GL_RED, "r"},
                                                                  {GL_GREEN, "g"},
                                                                  {GL_BLUE, "b"},
                                                                  {GL_ALPHA, "a"},
                                                                  {GL_RGB, "rgb"},
                                                                  {GL_RGBA, "rgba"},
                                                                  {GL_BGR, "bgr"},
                                                                  {GL_BGRA, "bgra"},
                                                                  {GL_LUMINANCE, "l"},
                                                                  {GL_LUMINANCE_ALPHA, "la"},
                                                                  {GL_DEPTH_COMPONENT, "d"},
                                                                  {GL_STENCIL_INDEX, "s"}};
  for (const auto& [name, parts] : kFormats) {
    if (name == format) return parts;
  }
  throw format == GL_COLOR_INDEX ? left_out("colour indices") : bad_enum(format);
}

}  // namespace

size_t size_of(GLenum type) {
  return with_type(type, [](auto number) { return sizeof number; });
}

double read_number(GLenum type, const void* from, bool normalised) {
  return with_type(type, [&](auto number) -> double {
    std::memcpy(&number, from, sizeof number);
    return normalised ? normalise(number) : number;
  });
}

uint32_t to_word(vec4 colour) {
  Bytes bytes;
  for (int i = 0; i < 4; ++i) bytes[i] = convert<uint8_t>(colour[i], true);
  return std::bit_cast<uint32_t>(bytes);
}

PixelLayout::PixelLayout(const PixelStore& store, GLsizei width, GLenum format, GLenum type)
    : store_(store),
      width_(width),
      type_(type),
      parts_(parts_of(format)),
      number_bytes_(size_of(type)) {
  if (type == GL_DOUBLE) throw bad_enum(type);
}

size_t PixelLayout::offset(int x, int y) const {
  const size_t pixel = parts_.size() * number_bytes_;
  const size_t row =
      round_up(pixel * (store_.row_length > 0 ? store_.row_length : width_), store_.alignment);
  return row * (int64_t{store_.skip_rows} + y) + pixel * (int64_t{store_.skip_pixels} + x);
}

std::vector<uint32_t> PixelLayout::read_colours(const void* pixels, GLsizei height) const {
  const auto read = [&](const char* from) -> uint8_t {
    if (type_ == GL_UNSIGNED_BYTE) return *from;
    std::array<char, sizeof(GLdouble)> number{};
    std::memcpy(number.data(), from, number_bytes_);
    if (store_.swap_bytes != 0) std::reverse(number.begin(), number.begin() + number_bytes_);
    return convert<uint8_t>(read_number(type_, number.data(), true), true);
  };
  std::vector<Bytes> colours(static_cast<size_t>(width_) * height, {0, 0, 0, UINT8_MAX});
  for (size_t part = 0; part < parts_.size(); ++part) {
    const bool grey = parts_[part] == 'l';
    const size_t first = grey ? 0 : kByteOrder.find(parts_[part]);
    if (first == std::string_view::npos) throw GlError{GL_INVALID_ENUM, "the format has no colour"};
    for (int y = 0; y < height; ++y) {
      const char* from = static_cast<const char*>(pixels) + offset(0, y) + part * number_bytes_;
      for (int x = 0; x < width_; ++x, from += parts_.size() * number_bytes_) {
        Bytes& colour = colours[y * width_ + x];
        colour[first] = read(from);
        if (grey) colour[1] = colour[2] = colour[0];
      }
    }
  }
  std::vector<uint32_t> words(colours.size());
  std::ranges::transform(colours, words.begin(), std::bit_cast<uint32_t, Bytes>);
  return words;
}

void PixelLayout::write(char* to, double value, bool normalised) const {
  with_type(type_, [&](auto number) {
    number = convert<decltype(number)>(value, normalised);
    std::memcpy(to, &number, sizeof number);
  });
  if (store_.swap_bytes != 0) std::reverse(to, to + number_bytes_);
}

void PixelLayout::write_number(void* pixels, int x, int y, double value, bool normalised) const {
  write(static_cast<char*>(pixels) + offset(x, y), value, normalised);
}

void PixelLayout::write_colours(void* pixels, int x, int y,
                                std::span<const uint32_t> colours) const {
  for (size_t part = 0; part < parts_.size(); ++part) {
    const size_t index = kByteOrder.find(parts_[part]);
    char* to = static_cast<char*>(pixels) + offset(x, y) + part * number_bytes_;
    for (const uint32_t word : colours) {
      const auto colour = std::bit_cast<Bytes>(word);
      const uint8_t value = index < colour.size()
                                ? colour[index]
                                : std::min(colour[0] + colour[1] + colour[2], UINT8_MAX);
      if (type_ == GL_UNSIGNED_BYTE) {
        *to = value;
      } else {
        write(to, normalise(value), true);
      }
      to += parts_.size() * number_bytes_;
    }
  }
}

}  // namespace paag::gl
