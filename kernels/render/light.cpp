// A vertex's colours, by OpenGL's lighting equation.
#include "kernels/render/vertices.h"

namespace paag::render {
namespace {

constexpr Vec3 kTowardsViewer{0, 0, 1};

PAAG_INLINE Vec4 to_colour(Vec3 colour, float alpha) {
  const auto part = [](float value) { return clamp(value * 255, 0.0F, 255.0F); };
  return {part(colour.x), part(colour.y), part(colour.z), part(alpha)};
}

PAAG_INLINE Vec3 unlit_part(const GeometryState& state, const Material& material) {
  return xyz(material.emission) + state.scene_ambient * xyz(material.ambient);
}

// One light's colours on one material.
struct Reflection {
  PAAG_INLINE Reflection(const Light& light, const Material& material)
      : ambient(light.ambient * xyz(material.ambient)),
        diffuse(light.diffuse * xyz(material.diffuse)),
        specular(light.specular * xyz(material.specular)),
        shininess(material.shininess),
        shiny(dot(specular, specular) != 0) {}

  PAAG_INLINE Vec3 seen(Vec3 normal, Vec3 to_light, Vec3 halfway) const {
    const float facing = dot(normal, to_light);
    const float aligned = dot(normal, halfway);
    Vec3 colour = fma(diffuse, max(facing, 0.0F), ambient);
    if (shiny & (facing > 0)) {
      colour = fma(specular, power(max(aligned, 0.0F), shininess), colour);
    }
    return colour;
  }

  Vec3 ambient, diffuse, specular;
  float shininess;
  bool shiny;
};

// The usual case, with all its constants in registers: one distant light on one material.
[[gnu::noinline]] void light_simply(const VertexRange range, Attribute normals, char* next) {
  const Draw& draw = *range.draw;
  const GeometryState& state = *draw.geometry;
  const Material& material = fetch<Surface>(draw.surfaces, 0).sides[0];
  Reflection reflection(state.lights[0], material);
  reflection.ambient = reflection.ambient + unlit_part(state, material);
  const float alpha = material.diffuse.w;
  const Vec3 to_light = state.lights[0].position;
  const Vec3 halfway = unit(to_light + kTowardsViewer);
  const Vec3 to_eye[3] = {state.normal_to_eye[0], state.normal_to_eye[1], state.normal_to_eye[2]};
  const bool normalised = state.normalised;
  const uint32_t step = draw.vertex_bytes;
  for (uint32_t index = range.first; index < range.first + range.count; ++index, next += step) {
    const Vec3 normal = eye_normal(to_eye, normalised, fetch<Vec3>(normals, index));
    reinterpret_cast<Vertex*>(next)->colour =
        to_colour(reflection.seen(normal, to_light, halfway), alpha);
  }
}

PAAG_INLINE Vec4 light_side(const GeometryState& state, const Material& material, Vec3 eye,
                            Vec3 normal) {
  const Vec3 to_viewer = state.local_viewer ? unit(eye * -1) : kTowardsViewer;
  Vec3 colour = unlit_part(state, material);
  for (const Light* light = state.lights; light < state.lights + state.light_count; ++light) {
    Vec3 to_light = light->position;
    float strength = 1;
    if (light->local != 0) {
      to_light = to_light - eye;
      const float square = dot(to_light, to_light);
      const float nearness = inverse_length(to_light);
      to_light = to_light * nearness;
      strength = 1 / dot(light->attenuation, Vec3{1, square * nearness, square});
    }
    if (light->spot_cosine >= 0) {
      const float cosine = -dot(to_light, light->spot_direction);
      strength *= cosine < light->spot_cosine ? 0 : power(cosine, light->spot_exponent);
    }
    const Reflection reflection(*light, material);
    const Vec3 halfway = reflection.shiny ? unit(to_light + to_viewer) : to_light;
    colour = fma(reflection.seen(normal, to_light, halfway), strength, colour);
  }
  return to_colour(colour, material.diffuse.w);
}

[[gnu::noinline]] void light_fully(const VertexRange range, char* next) {
  const Draw& draw = *range.draw;
  const GeometryState& state = *draw.geometry;
  for (uint32_t index = range.first; index < range.first + range.count; ++index) {
    Vertex& vertex = *reinterpret_cast<Vertex*>(next);
    next += draw.vertex_bytes;
    const Vec4 eye = state.object_to_eye * position_of(draw, index);
    const Vec3 place = eye.w == 1 ? xyz(eye) : xyz(eye) * (1 / eye.w);
    Vec3 normal =
        eye_normal(state.normal_to_eye, state.normalised, fetch<Vec3>(draw.normals, index));
    const Vec4& own = fetch<Vec4>(draw.colours, index);
#pragma nounroll
    for (int side = 0; side <= state.two_sided; ++side) {
      const Material& given = fetch<Surface>(draw.surfaces, index).sides[side];
      const uint32_t tracked = state.tracked >> 4 * side;
      const Material material{(tracked & kEmission) != 0 ? own : given.emission,
                              (tracked & kAmbient) != 0 ? own : given.ambient,
                              (tracked & kDiffuse) != 0 ? own : given.diffuse,
                              (tracked & kSpecular) != 0 ? own : given.specular, given.shininess};
      (side == 0 ? vertex.colour : vertex.back_colour) = light_side(state, material, place, normal);
      normal = normal * -1;
    }
  }
}

void copy_colours(const VertexRange range, Attribute colours, char* next) {
  const uint32_t step = range.draw->vertex_bytes;
  for (uint32_t index = range.first; index < range.first + range.count; ++index, next += step) {
    const Vec4 colour = fetch<Vec4>(colours, index);
    reinterpret_cast<Vertex*>(next)->colour = to_colour(xyz(colour), colour.w);
  }
}

bool is_simple(const Draw& draw) {
  const GeometryState& state = *draw.geometry;
  return state.light_count == 1 && state.lights[0].local == 0 && state.lights[0].spot_cosine < 0 &&
         !state.local_viewer && !state.two_sided && state.tracked == 0 && draw.surfaces.stride == 0;
}

}  // namespace

void light(Packet& vertices, void* spare) {
  const VertexRange range = vertices.range;
  const Draw& draw = *range.draw;
  if (!draw.geometry->lit) {
    copy_colours(range, staged(draw.colours, range, spare), vertices.begin<char>());
  } else if (is_simple(draw)) {
    light_simply(range, staged(draw.normals, range, spare), vertices.begin<char>());
  } else {
    light_fully(range, vertices.begin<char>());
  }
}

}  // namespace paag::render
