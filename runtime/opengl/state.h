// OpenGL's state, in the groups that glPushAttrib saves.
#pragma once

#include <GL/gl.h>

#include <array>
#include <glm/mat4x4.hpp>
#include <set>
#include <vector>

#include "kernels/abi/render.h"

namespace paag::gl {

using glm::ivec4;
using glm::mat4;
using glm::vec3;
using glm::vec4;

inline constexpr vec4 kBlack{0, 0, 0, 1};
inline constexpr vec4 kWhite{1, 1, 1, 1};
inline constexpr float kLargestPoint = 255;  // and the widest line

struct Current {
  vec4 colour = kWhite;
  vec3 normal{0, 0, 1};
  vec4 coordinates{0, 0, 0, 1};
  bool edge_flag = true;
};

struct Material {
  vec4 emission = kBlack;
  vec4 ambient{0.2F, 0.2F, 0.2F, 1};
  vec4 diffuse{0.8F, 0.8F, 0.8F, 1};
  vec4 specular = kBlack;
  float shininess = 0;
  bool operator==(const Material&) const = default;
};

// Front and back.
using Surface = std::array<Material, 2>;

// `parts` has render::Tracked's bits.
void paint(Surface& surface, uint32_t parts, vec4 colour);

struct Light {
  vec4 ambient = kBlack, diffuse = kBlack, specular = kBlack;
  vec4 position{0, 0, 1, 0};
  vec4 spot_direction{0, 0, -1, 0};
  float spot_exponent = 0, spot_cutoff = 180;
  std::array<float, 3> attenuation{1, 0, 0};
};

struct Lighting {
  std::array<Light, render::kMostLights> lights{Light{.diffuse = kWhite, .specular = kWhite}};
  Surface surface;
  vec4 ambient{0.2F, 0.2F, 0.2F, 1};
  bool local_viewer = false, two_sided = false;
  GLenum shade_model = GL_SMOOTH;
  GLenum tracked_face = GL_FRONT_AND_BACK, tracked_part = GL_AMBIENT_AND_DIFFUSE;

  // What GL_COLOR_MATERIAL would make follow the colour.
  uint32_t tracked() const;
};

struct Transform {
  GLenum matrix_mode = GL_MODELVIEW;
  std::array<vec4, render::kMostClipPlanes> clip_planes{};  // in eye coordinates
};

struct Viewport {
  ivec4 box{0};
  double near = 0, far = 1;
};

struct Polygon {
  GLenum culled = GL_BACK, front = GL_CCW;
  std::array<GLenum, 2> modes{GL_FILL, GL_FILL};
  float offset_factor = 0, offset_units = 0;
};

struct Fog {
  GLenum mode = GL_EXP;
  float density = 1, start = 0, end = 1;
  vec4 colour{0};
};

struct Generation {
  GLenum mode = GL_EYE_LINEAR;
  vec4 object_plane{0}, eye_plane{0};
};

struct Texturing {
  GLuint bound = 0;
  GLenum environment = GL_MODULATE;
  vec4 environment_colour{0};
  std::array<Generation, 4> generation{Generation{GL_EYE_LINEAR, {1, 0, 0, 0}, {1, 0, 0, 0}},
                                       Generation{GL_EYE_LINEAR, {0, 1, 0, 0}, {0, 1, 0, 0}}};
};

struct ColourBuffer {
  vec4 clear{0};
  std::array<bool, 4> written{true, true, true, true};
  GLenum draw_buffer = GL_FRONT;
  GLenum alpha_test = GL_ALWAYS;
  float alpha_reference = 0;
  GLenum source_factor = GL_ONE, destination_factor = GL_ZERO;
  GLenum logic_operation = GL_COPY;
};

struct DepthBuffer {
  double clear = 1;
  GLenum test = GL_LESS;
  bool written = true;
};

struct StencilBuffer {
  GLint clear = 0;
  GLenum test = GL_ALWAYS;
  GLint reference = 0;
  GLuint mask = ~0U, write_mask = ~0U;
  std::array<GLenum, 3> operations{GL_KEEP, GL_KEEP, GL_KEEP};
};

struct State {
  bool is_on(GLenum capability) const { return enabled.contains(capability); }

  std::set<GLenum> enabled{GL_DITHER};
  Current current;
  Lighting lighting;
  Transform transform;
  Viewport viewport;
  Polygon polygon;
  Fog fog;
  Texturing texturing;
  ColourBuffer colour;
  DepthBuffer depth;
  StencilBuffer stencil;
  ivec4 scissor{0};
  float point_size = 1, line_width = 1;
  std::array<GLenum, 5> hints{GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE};
  GLenum read_buffer = GL_FRONT;
  GLuint list_base = 0;
};

struct MatrixStack {
  static constexpr size_t kDepth = 32;
  std::vector<mat4> matrices{mat4(1)};
  const mat4& top() const { return matrices.back(); }
};

struct Matrices {
  MatrixStack modelview, projection, texture;
};

// What glPushClientAttrib saves

struct PixelStore {
  GLint swap_bytes = 0, lsb_first = 0, row_length = 0, skip_rows = 0, skip_pixels = 0;
  GLint alignment = 4;
};

struct ClientArray {
  bool enabled = false;
  GLint size = 4;
  GLenum type = GL_FLOAT;
  GLsizei stride = 0;
  const void* pointer = nullptr;
};

struct ClientArrays {
  ClientArray positions, normals{.size = 3}, colours, indices{.size = 1}, coordinates;
  ClientArray edge_flags{.size = 1, .type = GL_UNSIGNED_BYTE};
};

struct ClientState {
  PixelStore pack, unpack;
  ClientArrays arrays;
};

// The vertices of one draw. An attribute with no values has the current one throughout.
struct Geometry {
  GLenum mode = GL_POINTS;
  std::vector<vec4> positions, colours, coordinates;
  std::vector<vec3> normals;
  std::vector<uint32_t> edge_flags;
  std::vector<Surface> surfaces;
  std::vector<uint32_t> indices;  // none for 0, 1, 2, ...
};

}  // namespace paag::gl
