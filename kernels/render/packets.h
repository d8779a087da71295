// What the stages hand on. A packet lies in the scratchpad, or passes word by word over a channel.
#pragma once

#include "kernels/render/maths.h"

namespace paag::render {

inline constexpr int32_t kSubpixels = 1 << kSubpixelBits;

// In subpixels from the centre of the frame's first pixel.
struct Point {
  int32_t x, y;
};

// Only the first kShortVertexBytes exist unless the draw needs the rest.
struct Vertex {
  static constexpr int32_t kOutside = INT32_MIN;  // as x; y then has a bit for each plane

  Point at;
  float z, inverse_w;
  Vec4 colour;  // from 0 to 255

  Vec3 coordinates;  // s, t and q
  float fog_distance;
  Vec4 back_colour;
};
static_assert(sizeof(Vertex) == kLongVertexBytes);

enum class Shape : uint8_t { Triangle, Line, Dot };

// A pointer to the state, with the shape and the side in its low bits.
class Style {
 public:
  Style() = default;
  Style(const FragmentState* state, Shape shape, bool back)
      : bits_(reinterpret_cast<uint32_t>(state) | static_cast<uint32_t>(shape) << 1 | back) {}

  const FragmentState& state() const { return *reinterpret_cast<FragmentState*>(bits_ & ~7U); }
  Shape shape() const { return static_cast<Shape>(bits_ >> 1 & 3); }
  bool back() const { return (bits_ & 1) != 0; }

 private:
  uint32_t bits_;
};

// A line has its second end twice, and a dot its vertex three times. The last gives a flat colour.
struct Outline {
  const Vertex* vertices[3];
  Style style;
};

// In cells of 16 by 16 pixels, inclusive. The bytes are left, top, 255 - right and 255 - bottom.
using Cells = uint32_t;
inline constexpr int kCellShift = 4;

// Pixels from (left, top) to (right, bottom), inclusive.
struct Box {
  int32_t left, top, right, bottom;

  bool empty() const { return ((right - left) | (bottom - top)) < 0; }

  Box within(Box other) const {
    return {max(left, other.left), max(top, other.top), min(right, other.right),
            min(bottom, other.bottom)};
  }

  Cells cells() const {
    constexpr uint32_t kFarSides = 0xffff0000;
    return paag_even_u8(paag_shr_u16(paag_even_u16(left, top), kCellShift),
                        paag_shr_u16(paag_even_u16(right, bottom), kCellShift)) ^
           kFarSides;
  }
};

PAAG_INLINE Box pixels_in(Window window) {
  return {window.left, window.top, window.right - 1, window.bottom - 1};
}

PAAG_INLINE Box pixels_of(Cells cells) {
  constexpr int32_t kLast = (1 << kCellShift) - 1;
  const auto side = [&](int byte) { return static_cast<int32_t>(paag_byte(cells, byte)); };
  return {side(0) << kCellShift, side(1) << kCellShift, (255 - side(2)) << kCellShift | kLast,
          (255 - side(3)) << kCellShift | kLast};
}

struct Primitive {
  Outline outline;
  Cells cells;
};

// How the weights of the second and third vertex grow across the frame, from the first.
struct Surfacing {
  Outline outline;
  float origin_x, origin_y;
  float second_dx, second_dy, third_dx, third_dy;
  float z_offset;
};

struct Triangle {
  Surfacing surfacing;
  Point corners[3];  // clockwise
  Box box;
};

struct Fragment {
  uint32_t place;  // x + (y << 16)
  uint32_t depth, colour;

  // Two loads take less time than one and two operations.
  using Half [[gnu::may_alias]] = uint16_t;
  int32_t x() const { return reinterpret_cast<const Half*>(&place)[0]; }
  int32_t y() const { return reinterpret_cast<const Half*>(&place)[1]; }
};

// Fragments of one primitive, which follow it in the packet.
struct Run {
  Surfacing surfacing;
  uint32_t fragment_bytes;

  Fragment* begin() { return reinterpret_cast<Fragment*>(this + 1); }
  Fragment* end() {
    return reinterpret_cast<Fragment*>(reinterpret_cast<char*>(this + 1) + fragment_bytes);
  }
  Run* next() { return reinterpret_cast<Run*>(end()); }
};

// Some of one draw's vertices.
struct VertexRange {
  const Draw* draw;
  uint32_t first, count;
};

struct Packet {
  uint32_t bytes;  // of the items, which follow
  union {
    VertexRange range;  // with vertices
    Window window;      // with primitives: the part of the frame to draw
  };

  template <class Item>
  Item* begin() {
    return reinterpret_cast<Item*>(this + 1);
  }
  template <class Item>
  Item* end() {
    return reinterpret_cast<Item*>(begin<char>() + bytes);
  }
  void end_at(const void* end) { bytes = static_cast<const char*>(end) - begin<char>(); }
};

// A place for one packet.
struct Tray {
  Packet* packet;
  char* limit;

  // Whether this many bytes fit from `next` on.
  bool holds(const void* next, uint32_t bytes) const {
    return static_cast<const char*>(next) + bytes <= limit;
  }
};

// The pixels that the triangle may cover. Left and bottom edges own the centres that lie on them.
PAAG_INLINE Box box_of(Point a, Point b, Point c) {
  return {(min(min(a.x, b.x), c.x) + kSubpixels - 1) >> kSubpixelBits,
          (min(min(a.y, b.y), c.y) + kSubpixels) >> kSubpixelBits,
          (max(max(a.x, b.x), c.x) - 1) >> kSubpixelBits, max(max(a.y, b.y), c.y) >> kSubpixelBits};
}

// Twice the area in square subpixels; positive if the corners run clockwise.
PAAG_INLINE float area_of(Point a, Point b, Point c) {
  return determinant(b.x - a.x, c.y - a.y, c.x - a.x, b.y - a.y);
}

}  // namespace paag::render
