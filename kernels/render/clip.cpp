// The uncommon primitives: those that cross a plane, and polygons drawn as edges or corners.
#include "kernels/render/primitives.h"
#include "kernels/render/raster.h"
#include "kernels/render/vertices.h"

namespace paag::render {
namespace {

// Each plane adds one to a convex polygon. Rounding can make a sliver concave, hence the spare.
constexpr int kMostCorners = 2 * (3 + kViewPlanes + kMostClipPlanes);

struct Corner {
  Vec4 object, clip;
  Vertex vertex;
  const Vertex* stored;  // null unless memory holds this very vertex
  bool starts_edge;
};

Vec4 between(Vec4 from, Vec4 to, float share) { return fma(to - from, share, from); }

// Always from the inner end, so that two triangles cut a shared edge at the same point.
void cut(const Corner& inner, const Corner& outer, float share, Corner& made) {
  const Vertex& from = inner.vertex;
  const Vertex& to = outer.vertex;
  made.object = between(inner.object, outer.object, share);
  made.clip = between(inner.clip, outer.clip, share);
  made.vertex.colour = between(from.colour, to.colour, share);
  made.vertex.back_colour = between(from.back_colour, to.back_colour, share);
  made.vertex.coordinates = fma(to.coordinates - from.coordinates, share, from.coordinates);
  made.vertex.fog_distance = fma(to.fog_distance - from.fog_distance, share, from.fog_distance);
  made.stored = nullptr;
}

}  // namespace

class Clipper {
 public:
  Clipper(Assembler& assembler, const Draw& draw, Shape shape)
      : assembler_(assembler), draw_(draw), state_(*draw.geometry), shape_(shape) {}

  void draw(const Corners& corners) {
    const bool crosses = load(corners);
    for (uint32_t plane = 0; crosses && plane < kViewPlanes + state_.clip_plane_count; ++plane) {
      if (!keep_inside(plane)) return;
    }
    if (!project()) return;
    if (shape_ == Shape::Line) add(Shape::Line, false, 0, 1, 1);
    if (shape_ == Shape::Triangle) draw_polygon();
  }

 private:
  // Whether a corner is outside.
  bool load(const Corners& corners) {
    count_ = shape_ == Shape::Triangle ? 3 : 2;
    const bool is_long = draw_.vertex_bytes == kLongVertexBytes;
    bool crosses = false;
    for (int i = count_ - 1; i >= 0; --i) {
      Corner& corner = *(polygon_[i] = &corners_[made_++]);
      const Vertex* vertex = vertex_of(draw_, corners.numbers[i]);
      corner.vertex =
          is_long ? *vertex
                  : Vertex{vertex->at, vertex->z, vertex->inverse_w, vertex->colour, {}, 0, {}};
      corner.object = position_of(draw_, corners.numbers[i]);
      corner.clip = state_.object_to_clip * corner.object;
      corner.starts_edge = (corners.edges >> i & 1) != 0;
      const bool outside = vertex->at.x == Vertex::kOutside;
      crosses |= outside;
      corner.stored = outside || !draw_.fragment->smooth ? nullptr : vertex;
      if (!draw_.fragment->smooth) {
        corner.vertex.colour = corners_[0].vertex.colour;
        corner.vertex.back_colour = corners_[0].vertex.back_colour;
      }
    }
    return crosses;
  }

  // False if nothing is left, or a position is not a number.
  bool keep_inside(uint32_t plane) {
    float distances[kMostCorners];
    bool crosses = false;
    for (int i = 0; i < count_; ++i) {
      distances[i] = distance_from(plane, state_, polygon_[i]->object, polygon_[i]->clip);
      if (!__builtin_isfinite(distances[i])) return false;
      crosses |= distances[i] < 0;
    }
    if (!crosses) return true;

    Corner* kept[kMostCorners];
    int count = 0;
    for (int i = 0; i < count_; ++i) {
      const int next = i + 1 == count_ ? 0 : i + 1;
      const bool leaves = distances[i] >= 0;
      if (leaves) kept[count++] = polygon_[i];
      if (leaves == (distances[next] >= 0) || (shape_ != Shape::Triangle && next == 0)) continue;
      if (made_ == kMostCorners) return false;
      const int inner = leaves ? i : next;
      const int outer = leaves ? next : i;
      Corner& made = *(kept[count++] = &corners_[made_++]);
      cut(*polygon_[inner], *polygon_[outer],
          distances[inner] / (distances[inner] - distances[outer]), made);
      made.starts_edge = leaves ? plane >= kViewPlanes : polygon_[i]->starts_edge;
    }
    count_ = count;
    for (int i = 0; i < count; ++i) polygon_[i] = kept[i];
    return count != 0;
  }

  bool project() {
    const Viewport viewport(state_);
    for (int i = 0; i < count_; ++i) {
      Corner& corner = *polygon_[i];
      if (corner.stored != nullptr) continue;
      const float w = corner.clip.w;
      if (!can_project(w)) return false;
      viewport.project({clamp(corner.clip.x, -w, w), clamp(corner.clip.y, -w, w),
                        clamp(corner.clip.z, -w, w), w},
                       corner.vertex);
    }
    return true;
  }

  void draw_polygon() {
    for (int last = 2; last < count_; ++last) {
      const int corners[3] = {0, last - 1, last};
      const float area = area_of(vertex(0).at, vertex(last - 1).at, vertex(last).at);
      const bool back = area == 0 || (area > 0) != state_.front_is_clockwise;
      const Fill fill = state_.fill[back];
      if (fill == Fill::Solid && area != 0) add(Shape::Triangle, back, 0, last - 1, last);
      if (fill >= Fill::Solid) continue;
      if (draw_.fragment->offset[static_cast<int>(fill)] && area != 0) offset_once(last, area);
      for (int i = 0; i < 3; ++i) {
        const int from = corners[i];
        const int to = corners[(i + 1) % 3];
        if (to != (from + 1) % count_ || !polygon_[from]->starts_edge) continue;
        const bool dot = fill == Fill::Point;
        add(dot ? Shape::Dot : Shape::Line, back, from, dot ? from : to, dot ? from : to);
      }
    }
  }

  // Edges and corners take the offset of their polygon, whose slope set-up would not know.
  void offset_once(int last, float area) {
    if (offset_) return;
    offset_ = true;
    const Surfacing surfacing = surface_triangle(
        {{&vertex(0), &vertex(last - 1), &vertex(last)}, Style(draw_.fragment, shape_, false)},
        area);
    const float offset = depth_offset(surfacing);
    for (int i = 0; i < count_; ++i) {
      polygon_[i]->vertex.z += offset;
      polygon_[i]->stored = nullptr;
    }
  }

  const Vertex& vertex(int corner) const { return polygon_[corner]->vertex; }

  void add(Shape shape, bool back, int first, int second, int third) {
    const int corners[3] = {first, second, third};
    Outline outline{{}, Style(draw_.fragment, shape, back)};
    for (int i = 0; i < 3; ++i) {
      Corner& corner = *polygon_[corners[i]];
      if (corner.stored == nullptr) {
        auto* stored = static_cast<Vertex*>(allocate(assembler_.pool_, sizeof(Vertex)));
        if (stored == nullptr) return;
        *stored = corner.vertex;
        corner.stored = stored;
      }
      outline.vertices[i] = corner.stored;
    }
    assembler_.add(outline);
  }

  Assembler& assembler_;
  const Draw& draw_;
  const GeometryState& state_;
  Shape shape_;
  bool offset_ = false;
  int count_ = 0;
  int made_ = 0;
  Corner* polygon_[kMostCorners];
  Corner corners_[kMostCorners];
};

void clip(Assembler& assembler, const Draw& draw, Shape shape, const Corners& corners) {
  Clipper(assembler, draw, shape).draw(corners);
}

}  // namespace paag::render
