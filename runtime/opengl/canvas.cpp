#include "runtime/opengl/canvas.h"

#include <cmath>
#include <cstring>
#include <utility>

#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

constexpr uint32_t kRowAlignment = 8;  // pixels in a line of the default caches

// Beyond these a batch is drawn without waiting for more.
constexpr uint64_t kMostBatchBytes = 32 * kMiB;
constexpr uint32_t kMostBatchPrimitives = 1 << 18;

uint32_t primitives_in(GLenum mode, uint32_t elements) {
  switch (mode) {
    case GL_POINTS:
      return elements;
    case GL_LINES:
      return elements / 2;
    case GL_LINE_LOOP:
      return elements < 2 ? 0 : elements;
    case GL_LINE_STRIP:
      return std::max(elements, 1U) - 1;
    case GL_TRIANGLES:
      return elements / 3;
    case GL_QUADS:
      return elements / 4 * 2;
    case GL_QUAD_STRIP:
      return std::max(elements / 2, 1U) * 2 - 2;
    default:
      return std::max(elements, 2U) - 2;
  }
}

template <class T>
bool varies(const std::vector<T>& values) {
  return std::ranges::adjacent_find(values, std::not_equal_to{}) != values.end();
}

template <class T>
const T& first_or(const std::vector<T>& values, const T& current) {
  return values.empty() ? current : values.front();
}

bool is_empty(render::Window window) {
  return window.left >= window.right || window.top >= window.bottom;
}

void add_clear(render::Plane& plane, uint32_t mask, uint32_t value) {
  plane.clear_value = (plane.clear_value & ~mask) | (value & mask);
  plane.clear_mask |= mask;
}

}  // namespace

Canvas::Canvas(const FrameFormat& format)
    : renderer_(Renderer::instance()), format_(format), arena_(renderer_.session()) {
  const uint64_t bytes = round_up(format.width, kRowAlignment) * format.height * kWordBytes;
  colour_words_ = renderer_.session().allocate(bytes, "the colour buffer");
  depth_words_ = renderer_.session().allocate(bytes, "the depth buffer");
  forget_batch();
}

void Canvas::forget_batch() {
  batch_ = {};
  batch_.colour.words = colour_words_.address();
  batch_.depth.words = depth_words_.address();
  batch_.width = format_.width;
  batch_.height = format_.height;
  batch_.stride = round_up(format_.width, kRowAlignment);
  draws_.clear();
  vertex_count_ = primitive_count_ = 0;
  texels_in_use_.clear();
  geometry_ = fragment_ = texture_ = surface_ = {};
  arena_.clear();
}

void Canvas::flush() {
  if (draws_.empty() && (batch_.colour.clear_mask | batch_.depth.clear_mask) == 0) return;
  render::Draw& totals = draws_.emplace_back();
  totals.first_vertex = vertex_count_;
  totals.first_primitive = primitive_count_;
  try {
    renderer_.run(batch_, draws_, arena_);
  } catch (...) {
    forget_batch();
    throw;
  }
  forget_batch();
}

void Canvas::clear(const DrawState& drawn, GLbitfield buffers) {
  const render::Window window = drawn.scissor();
  if (is_empty(window)) return;
  if (!draws_.empty() || std::memcmp(&window, &batch_.cleared, sizeof window) != 0) flush();
  batch_.cleared = window;

  const State& state = drawn.state;
  if ((buffers & GL_COLOR_BUFFER_BIT) != 0) {
    add_clear(batch_.colour, drawn.colour_write_mask(), to_word(state.colour.clear));
  }
  if ((buffers & GL_STENCIL_BUFFER_BIT) != 0 && format_.stencil_bits != 0) {
    const uint32_t mask = state.stencil.write_mask << render::kStencilShift;
    const uint32_t value = static_cast<uint32_t>(state.stencil.clear) << render::kStencilShift;
    add_clear(batch_.depth, mask, value);
    stencil_is_zero_ &= (value & mask) == 0;
  }
  if ((buffers & GL_DEPTH_BUFFER_BIT) != 0 && format_.depth_bits != 0 && state.depth.written) {
    // Whole words need not be read first.
    add_clear(batch_.depth, stencil_is_zero_ ? ~0U : render::kDepthMask,
              std::lrint(state.depth.clear * format_.farthest()));
  }
}

template <class T>
Address Canvas::upload_once(Uploaded& last, const T& value) {
  if (last.bytes != std::string_view(reinterpret_cast<const char*>(&value), sizeof value)) {
    const Arena::Piece<T> piece = arena_.take<T>();
    std::memcpy(piece.data, &value, sizeof value);
    last = {piece.address, {reinterpret_cast<const char*>(piece.data), sizeof value}};
  }
  return last.address;
}

template <class T>
render::Attribute Canvas::upload(const std::vector<T>& values, const T& current) {
  if (varies(values)) return {arena_.copy<T>(values), sizeof(T)};
  return {arena_.copy<T>({&first_or(values, current), 1}), 0};
}

void Canvas::upload_positions(const std::vector<vec4>& positions, render::Draw& draw) {
  draw.homogeneous = std::ranges::any_of(positions, [](vec4 position) { return position.w != 1; });
  draw.positions = draw.homogeneous
                       ? upload(positions, {})
                       : upload(std::vector<vec3>(positions.begin(), positions.end()), {});
}

void Canvas::upload_colours(const State& state, const Geometry& geometry,
                            render::GeometryState& derived, render::Draw& draw) {
  static const std::vector<vec4> unused;
  const bool coloured = !derived.lit || derived.tracked != 0;
  draw.colours = upload(coloured ? geometry.colours : unused, state.current.colour);
  if (!derived.lit) return;
  if (varies(geometry.surfaces)) {
    const auto surfaces = arena_.take<render::Surface>(geometry.surfaces.size());
    std::ranges::transform(geometry.surfaces, surfaces.data, to_device);
    draw.surfaces = {surfaces.address, sizeof(render::Surface)};
    return;
  }
  Surface surface = first_or(geometry.surfaces, state.lighting.surface);
  if (draw.colours.stride == 0) {
    paint(surface, std::exchange(derived.tracked, 0),
          first_or(geometry.colours, state.current.colour));
  }
  draw.surfaces = {upload_once(surface_, to_device(surface)), 0};
}

void Canvas::draw(const DrawState& drawn, const Geometry& geometry) {
  const uint32_t vertices = geometry.positions.size();
  render::Draw draw{};
  draw.element_count = geometry.indices.empty() ? vertices : geometry.indices.size();
  const uint32_t primitives = primitives_in(geometry.mode, draw.element_count);
  render::FragmentState fragment = drawn.fragment();
  if (primitives == 0 || is_empty(fragment.scissor)) return;
  if (arena_.size() > kMostBatchBytes || primitive_count_ > kMostBatchPrimitives) flush();

  const State& state = drawn.state;
  render::GeometryState derived = drawn.geometry();
  draw.first_vertex = vertex_count_;
  draw.first_primitive = primitive_count_;
  draw.topology = static_cast<render::Topology>(geometry.mode);
  const bool is_long = !fragment.plain || fragment.two_sided;
  draw.vertex_bytes = is_long ? render::kLongVertexBytes : render::kShortVertexBytes;
  draw.vertices =
      arena_.take_bytes(uint64_t{vertices} * draw.vertex_bytes, draw.vertex_bytes).address;
  if (!geometry.indices.empty()) draw.indices = arena_.copy<uint32_t>(geometry.indices);
  upload_positions(geometry.positions, draw);
  upload_colours(state, geometry, derived, draw);
  if (derived.lit || derived.texture_transformed) {
    draw.normals = upload(geometry.normals, state.current.normal);
  }
  if (is_long) draw.coordinates = upload(geometry.coordinates, state.current.coordinates);
  draw.edge_flags = upload(geometry.edge_flags, uint32_t{state.current.edge_flag});
  draw.geometry = upload_once(geometry_, derived);
  if (drawn.texture != nullptr) {
    fragment.texture = upload_once(texture_, drawn.sampled());
    for (const TextureLevel& level : drawn.texture->levels) texels_in_use_.insert(level.texels);
  }
  draw.fragment = upload_once(fragment_, fragment);

  draws_.push_back(draw);
  vertex_count_ += vertices;
  primitive_count_ += primitives;
  batch_.colour.drawn |= fragment.colour_write_mask != 0;
  batch_.depth.drawn |= fragment.deep;
  stencil_is_zero_ &= !fragment.stencilled;
}

}  // namespace paag::gl
