// glGet, glGetString and glGetError.
#include <fmt/core.h>

#include "runtime/opengl/canvas.h"
#include "runtime/opengl/context.h"

namespace paag::gl {
namespace {

Answer matrix(const MatrixStack& stack) { return {&stack.top()[0].x, 16}; }
Answer box(ivec4 sides) { return Answer::of(sides.x, sides.y, sides.z, sides.w); }

Answer fractions(Answer answer) {
  answer.normalised = true;
  return answer;
}

Answer constant(GLenum name) {
  static const auto& constants = *new std::map<GLenum, Answer>{
      {GL_RED_BITS, {8}},
      {GL_GREEN_BITS, {8}},
      {GL_BLUE_BITS, {8}},
      {GL_INDEX_BITS, {0}},
      {GL_ACCUM_RED_BITS, {0}},
      {GL_ACCUM_GREEN_BITS, {0}},
      {GL_ACCUM_BLUE_BITS, {0}},
      {GL_ACCUM_ALPHA_BITS, {0}},
      {GL_AUX_BUFFERS, {0}},
      {GL_RGBA_MODE, {1}},
      {GL_INDEX_MODE, {0}},
      {GL_DOUBLEBUFFER, {0}},
      {GL_STEREO, {0}},
      {GL_RENDER_MODE, {GL_RENDER}},
      {GL_SUBPIXEL_BITS, {render::kSubpixelBits}},
      {GL_MAX_LIGHTS, {render::kMostLights}},
      {GL_MAX_CLIP_PLANES, {render::kMostClipPlanes}},
      {GL_MAX_TEXTURE_SIZE, {render::kLargestSide}},
      {GL_MAX_VIEWPORT_DIMS, {render::kLargestSide, render::kLargestSide}},
      {GL_MAX_MODELVIEW_STACK_DEPTH, {MatrixStack::kDepth}},
      {GL_MAX_PROJECTION_STACK_DEPTH, {MatrixStack::kDepth}},
      {GL_MAX_TEXTURE_STACK_DEPTH, {MatrixStack::kDepth}},
      {GL_MAX_ATTRIB_STACK_DEPTH, {Context::kAttributeDepth}},
      {GL_MAX_CLIENT_ATTRIB_STACK_DEPTH, {Context::kAttributeDepth}},
      {GL_MAX_LIST_NESTING, {Context::kListNesting}},
      {GL_POINT_SIZE_RANGE, {1, kLargestPoint}},
      {GL_LINE_WIDTH_RANGE, {1, kLargestPoint}},
      {GL_POINT_SIZE_GRANULARITY, {1}},
      {GL_LINE_WIDTH_GRANULARITY, {1}},
  };
  if (const auto found = constants.find(name); found != constants.end()) return found->second;
  throw GlError{
      GL_INVALID_ENUM,
      fmt::format(
          "{:#06x} names no state of OpenGL 1.1, or that of a part that this library leaves out",
          name)};
}

Answer state_of(Context& gl, GLenum name) {
  if (const std::optional<bool> on = is_enabled(gl, name)) return Answer::of(*on);
  if (const GLint* field = pixel_store_field(gl.client, name)) return Answer::of(*field);
  const State& state = gl.state;
  if (const size_t hint = name - GL_PERSPECTIVE_CORRECTION_HINT; hint < state.hints.size()) {
    return Answer::of(state.hints[hint]);
  }
  const ColourBuffer& colour = state.colour;
  const StencilBuffer& stencil = state.stencil;
  const ClientArrays& arrays = gl.client.arrays;
  const FrameFormat& format = gl.canvas->format();
  // clang-format off
  switch (name) {
    case GL_CURRENT_COLOR: return Answer::colour(state.current.colour);
    case GL_CURRENT_NORMAL: return Answer(&state.current.normal.x, 3, true);
    case GL_CURRENT_TEXTURE_COORDS: return Answer(&state.current.coordinates.x, 4);
    case GL_EDGE_FLAG: return Answer::of(state.current.edge_flag);
    case GL_MATRIX_MODE: return Answer::of(state.transform.matrix_mode);
    case GL_MODELVIEW_MATRIX: return matrix(gl.matrices.modelview);
    case GL_PROJECTION_MATRIX: return matrix(gl.matrices.projection);
    case GL_TEXTURE_MATRIX: return matrix(gl.matrices.texture);
    case GL_MODELVIEW_STACK_DEPTH: return Answer::of(gl.matrices.modelview.matrices.size());
    case GL_PROJECTION_STACK_DEPTH: return Answer::of(gl.matrices.projection.matrices.size());
    case GL_TEXTURE_STACK_DEPTH: return Answer::of(gl.matrices.texture.matrices.size());
    case GL_VIEWPORT: return box(state.viewport.box);
    case GL_DEPTH_RANGE: return fractions({state.viewport.near, state.viewport.far});
    case GL_SHADE_MODEL: return Answer::of(state.lighting.shade_model);
    case GL_COLOR_MATERIAL_FACE: return Answer::of(state.lighting.tracked_face);
    case GL_COLOR_MATERIAL_PARAMETER: return Answer::of(state.lighting.tracked_part);
    case GL_LIGHT_MODEL_AMBIENT: return Answer::colour(state.lighting.ambient);
    case GL_LIGHT_MODEL_LOCAL_VIEWER: return Answer::of(state.lighting.local_viewer);
    case GL_LIGHT_MODEL_TWO_SIDE: return Answer::of(state.lighting.two_sided);
    case GL_FOG_MODE: return Answer::of(state.fog.mode);
    case GL_FOG_DENSITY: return Answer::of(state.fog.density);
    case GL_FOG_START: return Answer::of(state.fog.start);
    case GL_FOG_END: return Answer::of(state.fog.end);
    case GL_FOG_COLOR: return Answer::colour(state.fog.colour);
    case GL_POINT_SIZE: return Answer::of(state.point_size);
    case GL_LINE_WIDTH: return Answer::of(state.line_width);
    case GL_CULL_FACE_MODE: return Answer::of(state.polygon.culled);
    case GL_FRONT_FACE: return Answer::of(state.polygon.front);
    case GL_POLYGON_MODE: return Answer::of(state.polygon.modes[0], state.polygon.modes[1]);
    case GL_POLYGON_OFFSET_FACTOR: return Answer::of(state.polygon.offset_factor);
    case GL_POLYGON_OFFSET_UNITS: return Answer::of(state.polygon.offset_units);
    case GL_TEXTURE_BINDING_2D: return Answer::of(state.texturing.bound);
    case GL_SCISSOR_BOX: return box(state.scissor);
    case GL_ALPHA_TEST_FUNC: return Answer::of(colour.alpha_test);
    case GL_ALPHA_TEST_REF: return fractions({colour.alpha_reference});
    case GL_STENCIL_FUNC: return Answer::of(stencil.test);
    case GL_STENCIL_REF: return Answer::of(stencil.reference);
    case GL_STENCIL_VALUE_MASK: return Answer::of(stencil.mask);
    case GL_STENCIL_FAIL: return Answer::of(stencil.operations[0]);
    case GL_STENCIL_PASS_DEPTH_FAIL: return Answer::of(stencil.operations[1]);
    case GL_STENCIL_PASS_DEPTH_PASS: return Answer::of(stencil.operations[2]);
    case GL_STENCIL_WRITEMASK: return Answer::of(stencil.write_mask);
    case GL_STENCIL_CLEAR_VALUE: return Answer::of(stencil.clear);
    case GL_DEPTH_FUNC: return Answer::of(state.depth.test);
    case GL_DEPTH_WRITEMASK: return Answer::of(state.depth.written);
    case GL_DEPTH_CLEAR_VALUE: return fractions({state.depth.clear});
    case GL_BLEND_SRC: return Answer::of(colour.source_factor);
    case GL_BLEND_DST: return Answer::of(colour.destination_factor);
    case GL_LOGIC_OP_MODE: return Answer::of(colour.logic_operation);
    case GL_COLOR_WRITEMASK:
      return Answer::of(colour.written[0], colour.written[1], colour.written[2], colour.written[3]);
    case GL_COLOR_CLEAR_VALUE: return Answer::colour(colour.clear);
    case GL_DRAW_BUFFER: return Answer::of(colour.draw_buffer);
    case GL_READ_BUFFER: return Answer::of(state.read_buffer);
    case GL_LIST_BASE: return Answer::of(state.list_base);
    case GL_LIST_INDEX: return Answer::of(gl.list_name);
    case GL_LIST_MODE: return Answer::of(gl.list_mode);
    case GL_ATTRIB_STACK_DEPTH: return Answer::of(gl.saved.size());
    case GL_CLIENT_ATTRIB_STACK_DEPTH: return Answer::of(gl.client_saved.size());
    case GL_VERTEX_ARRAY_SIZE: return Answer::of(arrays.positions.size);
    case GL_VERTEX_ARRAY_TYPE: return Answer::of(arrays.positions.type);
    case GL_VERTEX_ARRAY_STRIDE: return Answer::of(arrays.positions.stride);
    case GL_NORMAL_ARRAY_TYPE: return Answer::of(arrays.normals.type);
    case GL_NORMAL_ARRAY_STRIDE: return Answer::of(arrays.normals.stride);
    case GL_COLOR_ARRAY_SIZE: return Answer::of(arrays.colours.size);
    case GL_COLOR_ARRAY_TYPE: return Answer::of(arrays.colours.type);
    case GL_COLOR_ARRAY_STRIDE: return Answer::of(arrays.colours.stride);
    case GL_TEXTURE_COORD_ARRAY_SIZE: return Answer::of(arrays.coordinates.size);
    case GL_TEXTURE_COORD_ARRAY_TYPE: return Answer::of(arrays.coordinates.type);
    case GL_TEXTURE_COORD_ARRAY_STRIDE: return Answer::of(arrays.coordinates.stride);
    case GL_EDGE_FLAG_ARRAY_STRIDE: return Answer::of(arrays.edge_flags.stride);
    case GL_ALPHA_BITS: return Answer::of(format.alpha_bits);
    case GL_DEPTH_BITS: return Answer::of(format.depth_bits);
    case GL_STENCIL_BITS: return Answer::of(format.stencil_bits);
    default: return constant(name);
  }
  // clang-format on
}

template <class Number>
void get(GLenum name, Number* values) {
  query(values, [=](Context& gl) { return state_of(gl, name); }, "glGet");
}

}  // namespace

extern "C" {

void glGetBooleanv(GLenum pname, GLboolean* params) { get(pname, params); }
void glGetIntegerv(GLenum pname, GLint* params) { get(pname, params); }
void glGetFloatv(GLenum pname, GLfloat* params) { get(pname, params); }
void glGetDoublev(GLenum pname, GLdouble* params) { get(pname, params); }

const GLubyte* glGetString(GLenum name) {
  static constexpr std::array kStrings{
      "PAAG", "PAAG array", "1.1 PAAG " PAAG_VERSION,
      "GL_ARB_texture_mirrored_repeat GL_ARB_texture_non_power_of_two GL_EXT_bgra "
      "GL_SGIS_texture_edge_clamp"};
  const char* text = nullptr;
  at_once([&](Context& /*gl*/) {
    text = kStrings[enum_between(name, GL_VENDOR, GL_EXTENSIONS) - GL_VENDOR];
  });
  return reinterpret_cast<const GLubyte*>(text);
}

GLenum glGetError() {
  GLenum error = GL_NO_ERROR;
  at_once([&](Context& gl) { error = std::exchange(gl.error, GL_NO_ERROR); });
  return error;
}

}  // extern "C"
}  // namespace paag::gl
