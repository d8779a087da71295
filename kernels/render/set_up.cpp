// Primitives to triangles within a window. A line or a dot is covered by two of them.
#include "kernels/render/raster.h"

namespace paag::render {
namespace {

constexpr int32_t kHalfPixel = kSubpixels / 2;

PAAG_INLINE Box limits_of(Style style, Window window) {
  return pixels_in(window).within(pixels_in(style.state().scissor));
}

// False if the triangle is not within the limits.
PAAG_INLINE bool cover(Point a, Point b, Point c, float area, Box limits, Triangle& triangle) {
  const Box box = box_of(a, b, c).within(limits);
  triangle.corners[0] = a;
  triangle.corners[1] = area > 0 ? b : c;
  triangle.corners[2] = area > 0 ? c : b;
  triangle.box = box;
  return !box.empty();
}

[[gnu::noinline]] Triangle* cover_quadrilateral(const Point (&corners)[4],
                                                const Surfacing& surfacing, Window window,
                                                Triangle* next) {
#pragma nounroll
  for (int last = 2; last < 4; ++last) {
    const float area = area_of(corners[0], corners[last - 1], corners[last]);
    next->surfacing = surfacing;
    next += area != 0 && cover(corners[0], corners[last - 1], corners[last], area,
                               limits_of(surfacing.outline.style, window), *next);
  }
  return next;
}

[[gnu::noinline]] Triangle* set_up_dot(const Outline& outline, Window window, Triangle* next) {
  const Point at = outline.vertices[0]->at;
  const int32_t reach = nearest(outline.style.state().point_size) * kHalfPixel;
  // One subpixel on, a dot on the border of two pixels takes the right or upper one.
  const int32_t left = at.x + 1 - reach, right = at.x + 1 + reach;
  const int32_t top = at.y - 1 - reach, bottom = at.y - 1 + reach;
  return cover_quadrilateral({{left, top}, {right, top}, {right, bottom}, {left, bottom}},
                             {outline, 0, 0, 0, 0, 0, 0, 0}, window, next);
}

// The border between columns at which a line starts or ends, by the diamond-exit rule: an end
// counts as before its own column unless it has left that pixel's diamond behind.
int32_t border_at(Point end, int32_t direction) {
  const auto centre_of = [](int32_t at) { return (at + kHalfPixel) & -kSubpixels; };
  const int32_t centre = centre_of(end.x);
  const int32_t ahead = (end.x - centre) * direction;
  const bool beyond = ahead > 0 && ahead + __builtin_abs(end.y - centre_of(end.y)) >= kHalfPixel;
  return centre + (beyond ? kHalfPixel : -kHalfPixel) * direction;
}

[[gnu::noinline]] Triangle* set_up_line(const Outline& outline, Window window, Triangle* next) {
  const Point from = outline.vertices[0]->at, to = outline.vertices[1]->at;
  const float dx = to.x - from.x, dy = to.y - from.y;
  if (dx == 0 && dy == 0) return next;
  const float scale = kSubpixels / fma(dx, dx, dy * dy);
  const Surfacing surfacing{outline,
                            from.x * (1.0F / kSubpixels),
                            from.y * (1.0F / kSubpixels),
                            dx * scale,
                            dy * scale,
                            0,
                            0,
                            0};

  const bool steep = abs(dy) > abs(dx);
  const auto turned = [steep](Point p) { return steep ? Point{p.y, p.x} : p; };
  const float slope = steep ? dx / dy : dy / dx;
  const int32_t direction = (steep ? dy : dx) > 0 ? 1 : -1;
  const int32_t reach = nearest(outline.style.state().line_width) * kHalfPixel;
  Point corners[4];
  for (int i = 0; i < 2; ++i) {
    const Point end = turned(i == 0 ? from : to);
    const int32_t along = border_at(end, direction);
    const int32_t across = end.y + nearest((along - end.x) * slope);
    corners[i] = turned({along, across - reach});
    corners[3 - i] = turned({along, across + reach});
  }
  return cover_quadrilateral(corners, surfacing, window, next);
}

}  // namespace

[[gnu::noinline]] float depth_offset(const Surfacing& surfacing) {
  const Vertex* const* vertices = surfacing.outline.vertices;
  const float second = vertices[1]->z - vertices[0]->z, third = vertices[2]->z - vertices[0]->z;
  const float slope = max(abs(fma(second, surfacing.second_dx, third * surfacing.third_dx)),
                          abs(fma(second, surfacing.second_dy, third * surfacing.third_dy)));
  const FragmentState& state = surfacing.outline.style.state();
  return fma(slope, state.offset_factor, state.offset_units);
}

const Primitive* set_up(Packet& primitives, const Primitive* next, Tray triangles) {
  const Window window = primitives.window;
  const Primitive* const end = primitives.end<Primitive>();
  Triangle* triangle = triangles.packet->begin<Triangle>();
  const FragmentState* state = nullptr;
  Box limits{};
  bool offset = false;
  for (; next < end && triangles.holds(triangle, 2 * sizeof(Triangle)); ++next) {
    const Outline outline = next->outline;
    if (const Shape shape = outline.style.shape(); shape != Shape::Triangle) [[unlikely]] {
      triangle = (shape == Shape::Dot ? set_up_dot : set_up_line)(next->outline, window, triangle);
      continue;
    }
    if (state != &outline.style.state()) [[unlikely]] {
      state = &outline.style.state();
      limits = limits_of(outline.style, window);
      offset = state->offset[static_cast<int>(Fill::Solid)];
    }
    const Point a = outline.vertices[0]->at, b = outline.vertices[1]->at;
    const Point c = outline.vertices[2]->at;
    const float area = area_of(a, b, c);
    triangle->surfacing = surface_triangle(outline, area);
    if (offset) [[unlikely]] {
      triangle->surfacing.z_offset = depth_offset(triangle->surfacing);
    }
    triangle += cover(a, b, c, area, limits, *triangle);
  }
  triangles.packet->end_at(triangle);
  return next;
}

}  // namespace paag::render
