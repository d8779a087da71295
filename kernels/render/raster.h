// The stages that turn primitives into fragments. Each fills a tray, and can go on from there.
#pragma once

#include "kernels/render/packets.h"

namespace paag::render {

// `area` is area_of the outline's vertices.
PAAG_INLINE Surfacing surface_triangle(const Outline& outline, float area) {
  const Point a = outline.vertices[0]->at, b = outline.vertices[1]->at, c = outline.vertices[2]->at;
  const float scale = kSubpixels / area;
  return {outline,
          a.x * (1.0F / kSubpixels),
          a.y * (1.0F / kSubpixels),
          (c.y - a.y) * scale,
          (a.x - c.x) * scale,
          (a.y - b.y) * scale,
          (b.x - a.x) * scale,
          0};
}

// What glPolygonOffset adds to the depth.
float depth_offset(const Surfacing& surfacing);

// Turns primitives from `next` on into triangles. Gives the first that did not fit.
const Primitive* set_up(Packet& primitives, const Primitive* next, Tray triangles);

class Rasteriser {
 public:
  explicit Rasteriser(Packet& triangles)
      : next_(triangles.begin<Triangle>()), end_(triangles.end<Triangle>()) {}

  bool done() const { return next_ == end_; }

  // Gives the fragments their places only.
  void rasterise(Tray runs);

 private:
  bool scan_blocks(const Triangle& triangle, Tray runs, Fragment*& next);

  const Triangle* next_;
  const Triangle* end_;
  int32_t columns_done_ = 0, rows_done_ = 0;  // of a triangle that did not fit
};

}  // namespace paag::render
