// Object coordinates to the frame's, with texture coordinates and the distance for fog.
#include "kernels/render/vertices.h"

namespace paag::render {
namespace {

[[gnu::noinline]] void mark_outside(const Draw& draw, uint32_t index, Vertex& vertex) {
  const GeometryState& state = *draw.geometry;
  const Vec4 object = position_of(draw, index);
  const Vec4 clip = state.object_to_clip * object;
  int32_t planes = 0;
#pragma unroll
  for (uint32_t plane = 0; plane < kViewPlanes; ++plane) {
    planes |= (distance_from(plane, state, object, clip) < 0) << plane;
  }
  for (uint32_t plane = kViewPlanes; plane < kViewPlanes + state.clip_plane_count; ++plane) {
    planes |= (distance_from(plane, state, object, clip) < 0) << plane;
  }
  vertex.at = {Vertex::kOutside, planes};
}

Vec4 generate(const Draw& draw, uint32_t index, Vec4 object, Vec4 given) {
  const GeometryState& state = *draw.geometry;
  const Vec4 eye = state.object_to_eye * object;
  float parts[4] = {given.x, given.y, given.z, given.w};
  for (int part = 0; part < 4; ++part) {
    const Generation mode = state.generation[part];
    if (mode == Generation::SphereMap) {
      const Vec3 normal =
          eye_normal(state.normal_to_eye, state.normalised, fetch<Vec3>(draw.normals, index));
      const Vec3 sight = unit(xyz(eye));
      const Vec3 mirrored = fma(normal, -2 * dot(normal, sight), sight);
      const float scale = 0.5F * inverse_length(mirrored + Vec3{0, 0, 1});
      parts[part] = fma(part == 0 ? mirrored.x : mirrored.y, scale, 0.5F);
    } else if (mode != Generation::None) {
      parts[part] =
          dot(state.generation_planes[part], mode == Generation::EyeLinear ? eye : object);
    }
  }
  return state.texture_matrix * Vec4{parts[0], parts[1], parts[2], parts[3]};
}

[[gnu::noinline]] void add_coordinates(const VertexRange range, Vertex* vertex) {
  const Draw& draw = *range.draw;
  const GeometryState& state = *draw.geometry;
  for (uint32_t index = range.first; index < range.first + range.count; ++index, ++vertex) {
    const Vec4 object = position_of(draw, index);
    Vec4 coordinates = fetch<Vec4>(draw.coordinates, index);
    if (state.texture_transformed) coordinates = generate(draw, index, object, coordinates);
    vertex->coordinates = {coordinates.x, coordinates.y, coordinates.w};
    vertex->fog_distance = abs(dot(state.object_to_eye.rows[2], object));
  }
}

template <bool kGeneral>
PAAG_INLINE void place(const VertexRange range, Attribute positions, char* next) {
  const Draw& draw = *range.draw;
  const GeometryState& state = *draw.geometry;
  const Matrix to_clip = state.object_to_clip;
  const Viewport viewport(state);
  const uint32_t step = draw.vertex_bytes;
  for (uint32_t index = range.first; index < range.first + range.count; ++index, next += step) {
    Vertex& vertex = *reinterpret_cast<Vertex*>(next);
    const Vec4 object = position_of(positions, kGeneral && draw.homogeneous, index);
    const Vec4 clip = to_clip * object;
    bool inside = (abs(clip.x) <= clip.w) & (abs(clip.y) <= clip.w) & (abs(clip.z) <= clip.w) &
                  can_project(clip.w);
    for (uint32_t plane = 0; kGeneral && plane < state.clip_plane_count; ++plane) {
      inside &= distance_from(kViewPlanes + plane, state, object, clip) >= 0;
    }
    if (inside) [[likely]] {
      viewport.project(clip, vertex);
    } else {
      mark_outside(draw, index, vertex);
    }
  }
}

}  // namespace

void transform(Packet& vertices, void* spare) {
  const VertexRange range = vertices.range;
  const Draw& draw = *range.draw;
  vertices.bytes = range.count * draw.vertex_bytes;
  const Attribute positions = staged(draw.positions, range, spare);
  if (draw.homogeneous || draw.geometry->clip_plane_count != 0) {
    place<true>(range, positions, vertices.begin<char>());
  } else {
    place<false>(range, positions, vertices.begin<char>());
  }
  if (draw.vertex_bytes == kLongVertexBytes) add_coordinates(range, vertices.begin<Vertex>());
}

}  // namespace paag::render
