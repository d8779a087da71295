// The stages that work on vertices, and what they share with clipping.
#pragma once

#include <paag.h>

#include "kernels/render/packets.h"

namespace paag::render {

// Fills the packet with its range's vertices: all but their colours. `spare` is scratchpad with
// room for a Vec4 for each.
void transform(Packet& vertices, void* spare);

// Adds the colours.
void light(Packet& vertices, void* spare);

// The range's values, brought into the scratchpad with one wait, where loads would wait for each
// line.
PAAG_INLINE Attribute staged(Attribute attribute, const VertexRange& range, void* spare) {
  if (attribute.stride == 0) return attribute;
  const uint32_t skipped = range.first * attribute.stride;
  paag_dma_wait_unfenced(
      paag_dma_get_unfenced(spare, attribute.values + skipped, range.count * attribute.stride));
  return {static_cast<uint8_t*>(spare) - skipped, attribute.stride};
}

template <class Value>
PAAG_INLINE const Value& fetch(Attribute attribute, uint32_t index) {
  return *reinterpret_cast<const Value*>(attribute.values + index * attribute.stride);
}

PAAG_INLINE Vec4 position_of(Attribute positions, bool homogeneous, uint32_t index) {
  const Vec3& position = fetch<Vec3>(positions, index);
  return {position.x, position.y, position.z, homogeneous ? fetch<Vec4>(positions, index).w : 1};
}

PAAG_INLINE Vec4 position_of(const Draw& draw, uint32_t index) {
  return position_of(draw.positions, draw.homogeneous, index);
}

PAAG_INLINE Vec3 eye_normal(const Vec3 (&to_eye)[3], bool normalised, Vec3 normal) {
  const Vec3 turned{dot(to_eye[0], normal), dot(to_eye[1], normal), dot(to_eye[2], normal)};
  return normalised ? unit(turned) : turned;
}

// Planes 0 to 5 bound the view volume, and the user's follow.
inline constexpr uint32_t kViewPlanes = 6;

// Negative outside the plane.
PAAG_INLINE float distance_from(uint32_t plane, const GeometryState& state, Vec4 object,
                                Vec4 clip) {
  if (plane >= kViewPlanes) return dot(state.clip_planes[plane - kViewPlanes], object);
  const float along = plane < 2 ? clip.x : plane < 4 ? clip.y : clip.z;
  return plane % 2 == 0 ? clip.w - along : clip.w + along;
}

struct Viewport {
  explicit Viewport(const GeometryState& state)
      : scale{state.x_scale, state.y_scale, state.z_scale},
        offset{state.x_offset, state.y_offset, state.z_offset} {}

  // `clip` must be within the view volume, with a w that has a finite inverse.
  PAAG_INLINE void project(Vec4 clip, Vertex& vertex) const {
    const float inverse_w = 1 / clip.w;
    vertex.at = {nearest(fma(clip.x * inverse_w, scale.x, offset.x)),
                 nearest(fma(clip.y * inverse_w, scale.y, offset.y))};
    vertex.z = fma(clip.z * inverse_w, scale.z, offset.z);
    vertex.inverse_w = inverse_w;
  }

  Vec3 scale, offset;
};

// False also for a NaN.
PAAG_INLINE bool can_project(float w) { return (w > 1e-37F) & (w < 1e37F); }

}  // namespace paag::render
