// Vertices to points, lines and triangles, without those that are culled or cover no pixel.
#include "kernels/render/primitives.h"
#include "kernels/render/vertices.h"

namespace paag::render {
namespace {

PAAG_INLINE uint32_t number_of(const Draw& draw, uint32_t element) {
  return draw.indices == nullptr ? element : draw.indices[element];
}

PAAG_INLINE bool is_inside(const Draw& draw, uint32_t quad) {
  int32_t least = 0;
#pragma nounroll
  for (uint32_t i = quad; i < quad + 4; ++i)
    least = min(least, vertex_of(draw, number_of(draw, i))->at.x);
  return least != Vertex::kOutside;
}

// Places in the draw's list of elements. A flat colour comes from the last.
PAAG_INLINE Corners elements_of(const Draw& draw, uint32_t n) {
  const uint32_t odd = n % 2;
  const uint32_t quad = n / 2 * (draw.topology == Topology::Quads ? 4 : 2);
  switch (draw.topology) {
    case Topology::Points:
      return {{n, n, n}, 0};
    case Topology::Lines:
      return {{2 * n, 2 * n + 1, 2 * n + 1}, 0};
    case Topology::LineLoop:
    case Topology::LineStrip: {
      const uint32_t next = n + 1 == draw.element_count ? 0 : n + 1;
      return {{n, next, next}, 0};
    }
    case Topology::Triangles:
      return {{3 * n, 3 * n + 1, 3 * n + 2}, 7};
    case Topology::TriangleStrip:
      return {{n + odd, n + 1 - odd, n + 2}, 7};
    case Topology::TriangleFan:
      return {{0, n + 1, n + 2}, 7};
    case Topology::Quads:
      // OpenGL leaves the diagonal open. Mesa's depends on these conditions, and so ours does.
      if (draw.fragment->smooth && is_inside(draw, quad))
        return {{quad, quad + 1 + odd, quad + 2 + odd}, odd != 0 ? 6U : 3U};
      return {{quad + odd, quad + 1 + odd, quad + 3}, odd != 0 ? 3U : 5U};
    case Topology::QuadStrip:
      return {{quad + 2 - 2 * odd, quad + odd, quad + 3}, odd != 0 ? 3U : 5U};
    default:
      return {{n + 1, n + 2, 0}, 1U | (n + 3 == draw.element_count ? 2 : 0) | (n == 0 ? 4 : 0)};
  }
}

PAAG_INLINE Corners numbers_of(const Draw& draw, uint32_t primitive) {
  Corners corners = elements_of(draw, primitive);
  if (draw.indices != nullptr) {
    for (uint32_t& number : corners.numbers) number = draw.indices[number];
  }
  return corners;
}

Shape shape_of(Topology topology) {
  if (topology == Topology::Points) return Shape::Dot;
  return topology < Topology::Triangles ? Shape::Line : Shape::Triangle;
}

bool has_edge_flags(Topology topology) {
  return topology == Topology::Triangles || topology == Topology::Quads ||
         topology == Topology::Polygon;
}

// Brings a list of triangles' indices into the scratchpad, and prefetches the vertices that they
// use for the first time. The host numbers vertices in the order of their use.
Draw prefetched(Draw draw, uint32_t first, uint32_t end, Tray spare) {
  constexpr uint32_t kMostVertices = 3 * kChunkPrimitives;
  const uint32_t bytes = (end - first) * sizeof(uint32_t[3]);
  auto* indices = reinterpret_cast<uint32_t*>(spare.packet) + kLongVertexBytes / sizeof(uint32_t);
  if (!spare.holds(indices, bytes)) return draw;
  if (draw.indices != nullptr && draw.topology == Topology::Triangles) {
    paag_dma_wait_unfenced(paag_dma_get_unfenced(indices, draw.indices + 3 * first, bytes));
    draw.indices = indices - 3 * first;
  }
  const uint32_t from = last_vertex_of(draw, first),
                 count = last_vertex_of(draw, end - 1) - from + 1;
  if (count <= kMostVertices) {
    prefetch(vertex_of(draw, from), draw.vertex_bytes, count, spare.packet);
  }
  return draw;
}

}  // namespace

[[gnu::noinline]] uint32_t last_vertex_of(const Draw& draw, uint32_t primitive) {
  if (draw.topology == Topology::Quads) {
    const auto number = [&](uint32_t corner) {
      return number_of(draw, primitive / 2 * 4 + corner);
    };
    return max(max(number(0), number(1)), max(number(2), number(3)));
  }
  const Corners corners = numbers_of(draw, primitive);
  return max(max(corners.numbers[0], corners.numbers[1]), corners.numbers[2]);
}

void Assembler::flush() {
  tray_.packet->end_at(next_);
  next_ = tray_.packet->begin<Primitive>();
  deliver_(receiver_);
}

void Assembler::add(const Outline& outline) {
  const FragmentState& state = outline.style.state();
  Box box = box_of(outline.vertices[0]->at, outline.vertices[1]->at, outline.vertices[2]->at);
  if (const Shape shape = outline.style.shape(); shape != Shape::Triangle) {
    const int32_t margin =
        nearest(shape == Shape::Dot ? state.point_size : state.line_width) / 2 + 2;
    box = {box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
  }
  box = box.within(pixels_in(state.scissor));
  if (box.empty()) return;
  if (!tray_.holds(next_, sizeof(Primitive))) flush();
  *next_++ = {outline, box.cells()};
}

void Assembler::assemble_any(const Draw& draw, uint32_t primitive) {
  Corners corners = numbers_of(draw, primitive);
  const Vertex* vertices[3];
  int32_t outside_all = -1;
  bool outside_any = false;
  for (int i = 0; i < 3; ++i) {
    vertices[i] = vertex_of(draw, corners.numbers[i]);
    const bool outside = vertices[i]->at.x == Vertex::kOutside;
    outside_all &= outside ? vertices[i]->at.y : 0;
    outside_any |= outside;
  }
  if (outside_all != 0) return;
  const Shape shape = shape_of(draw.topology);
  if (shape != Shape::Triangle && !outside_any) {
    return add({{vertices[0], vertices[1], vertices[2]}, Style(draw.fragment, shape, false)});
  }
  for (int i = 0; i < 3 && has_edge_flags(draw.topology); ++i) {
    if (fetch<uint32_t>(draw.edge_flags, corners.numbers[i]) == 0) corners.edges &= ~(1U << i);
  }
  clip(*this, draw, shape, corners);
}

void Assembler::assemble(const Draw& given, uint32_t first, uint32_t end, Tray spare) {
  const GeometryState& state = *given.geometry;
  if (shape_of(given.topology) != Shape::Triangle || state.fill[0] < Fill::Solid ||
      state.fill[1] < Fill::Solid) {
    for (uint32_t primitive = first; primitive < end; ++primitive) assemble_any(given, primitive);
    return;
  }

  // Filled triangles that need no clipping are the bulk of the work, and stay in this loop.
  const Draw nearby = prefetched(given, first, end, spare);
  const Draw draw = nearby;  // for registers
  const Box scissor = pixels_in(draw.fragment->scissor);
  const bool clockwise_is_back = !state.front_is_clockwise;
  const bool keep_clockwise = state.fill[clockwise_is_back] == Fill::Solid;
  const bool keep_anticlockwise = state.fill[!clockwise_is_back] == Fill::Solid;
  for (uint32_t primitive = first; primitive < end; ++primitive) {
    const Corners corners = numbers_of(draw, primitive);
    const Vertex* a = vertex_of(draw, corners.numbers[0]);
    const Vertex* b = vertex_of(draw, corners.numbers[1]);
    const Vertex* c = vertex_of(draw, corners.numbers[2]);
    if (min(min(a->at.x, b->at.x), c->at.x) == Vertex::kOutside) [[unlikely]] {
      assemble_any(given, primitive);
      continue;
    }
    const float area = area_of(a->at, b->at, c->at);
    if (!((area > 0) & keep_clockwise) & !((area < 0) & keep_anticlockwise)) continue;
    const Box box = box_of(a->at, b->at, c->at).within(scissor);
    if (box.empty()) continue;
    if (!tray_.holds(next_, sizeof(Primitive))) [[unlikely]] {
      flush();
    }
    const Style style(draw.fragment, Shape::Triangle, (area > 0) == clockwise_is_back);
    *next_++ = {{{a, b, c}, style}, box.cells()};
  }
}

}  // namespace paag::render
