// Capabilities, the state of rasterisation and of the tests, and the attribute stacks.
#include "runtime/opengl/context.h"

namespace paag::gl {
namespace {

struct Capabilities {
  GLenum first, last;
  GLbitfield group;  // that saves them, beside GL_ENABLE_BIT
  const char* left_out = nullptr;
};

constexpr Capabilities kCapabilities[]{
    {GL_ALPHA_TEST, GL_ALPHA_TEST, GL_COLOR_BUFFER_BIT},
    {GL_BLEND, GL_BLEND, GL_COLOR_BUFFER_BIT},
    {GL_DITHER, GL_DITHER, GL_COLOR_BUFFER_BIT},
    {GL_INDEX_LOGIC_OP, GL_COLOR_LOGIC_OP, GL_COLOR_BUFFER_BIT},
    {GL_DEPTH_TEST, GL_DEPTH_TEST, GL_DEPTH_BUFFER_BIT},
    {GL_STENCIL_TEST, GL_STENCIL_TEST, GL_STENCIL_BUFFER_BIT},
    {GL_SCISSOR_TEST, GL_SCISSOR_TEST, GL_SCISSOR_BIT},
    {GL_FOG, GL_FOG, GL_FOG_BIT},
    {GL_LIGHTING, GL_LIGHTING, GL_LIGHTING_BIT},
    {GL_LIGHT0, GL_LIGHT7, GL_LIGHTING_BIT},
    {GL_COLOR_MATERIAL, GL_COLOR_MATERIAL, GL_LIGHTING_BIT},
    {GL_NORMALIZE, GL_NORMALIZE, GL_TRANSFORM_BIT},
    {GL_CLIP_PLANE0, GL_CLIP_PLANE5, GL_TRANSFORM_BIT},
    {GL_CULL_FACE, GL_CULL_FACE, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_POINT, GL_POLYGON_OFFSET_LINE, GL_POLYGON_BIT},
    {GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_FILL, GL_POLYGON_BIT},
    {GL_TEXTURE_2D, GL_TEXTURE_2D, GL_TEXTURE_BIT},
    {GL_TEXTURE_GEN_S, GL_TEXTURE_GEN_Q, GL_TEXTURE_BIT},
    {GL_TEXTURE_1D, GL_TEXTURE_1D, 0, "1-D textures"},
    {GL_POINT_SMOOTH, GL_POINT_SMOOTH, 0, "antialiasing"},
    {GL_LINE_SMOOTH, GL_LINE_SMOOTH, 0, "antialiasing"},
    {GL_POLYGON_SMOOTH, GL_POLYGON_SMOOTH, 0, "antialiasing"},
    {GL_LINE_STIPPLE, GL_LINE_STIPPLE, 0, "stipples"},
    {GL_POLYGON_STIPPLE, GL_POLYGON_STIPPLE, 0, "stipples"},
    {GL_AUTO_NORMAL, GL_AUTO_NORMAL, 0, "evaluators"},
    {GL_MAP1_COLOR_4, GL_MAP1_VERTEX_4, 0, "evaluators"},
    {GL_MAP2_COLOR_4, GL_MAP2_VERTEX_4, 0, "evaluators"},
};

const Capabilities* find_capability(GLenum name) {
  for (const Capabilities& range : kCapabilities) {
    if (name >= range.first && name <= range.last) return &range;
  }
  return nullptr;
}

void enable(Context& gl, GLenum name, bool on) {
  const Capabilities* capability = find_capability(name);
  if (capability == nullptr) throw bad_enum(name);
  if (!on) {
    gl.state.enabled.erase(name);
    return;
  }
  if (capability->left_out != nullptr) throw left_out(capability->left_out);
  gl.state.enabled.insert(name);
  gl.set_colour(gl.state.current.colour);
}

void restore(Context& gl, const SavedState& saved) {
  State& now = gl.state;
  const auto take = [&](GLbitfield group, auto State::* part) {
    if ((saved.groups & group) != 0) now.*part = saved.state.*part;
  };
  take(GL_CURRENT_BIT, &State::current);
  take(GL_LIGHTING_BIT, &State::lighting);
  take(GL_TRANSFORM_BIT, &State::transform);
  take(GL_VIEWPORT_BIT, &State::viewport);
  take(GL_POLYGON_BIT, &State::polygon);
  take(GL_FOG_BIT, &State::fog);
  take(GL_TEXTURE_BIT, &State::texturing);
  take(GL_COLOR_BUFFER_BIT, &State::colour);
  take(GL_DEPTH_BUFFER_BIT, &State::depth);
  take(GL_STENCIL_BUFFER_BIT, &State::stencil);
  take(GL_SCISSOR_BIT, &State::scissor);
  take(GL_POINT_BIT, &State::point_size);
  take(GL_LINE_BIT, &State::line_width);
  take(GL_HINT_BIT, &State::hints);
  take(GL_PIXEL_MODE_BIT, &State::read_buffer);
  take(GL_LIST_BIT, &State::list_base);
  if ((saved.groups & GL_TEXTURE_BIT) != 0) gl.bound_texture().parameters = saved.bound_texture;

  const auto is_saved = [&](GLenum name) {
    return (saved.groups & (GL_ENABLE_BIT | find_capability(name)->group)) != 0;
  };
  std::erase_if(now.enabled, is_saved);
  for (const GLenum name : saved.state.enabled) {
    if (is_saved(name)) now.enabled.insert(name);
  }
  gl.set_colour(now.current.colour);
}

template <class Stack>
void check_room(const Stack& stack) {
  if (stack.size() == Context::kAttributeDepth)
    throw GlError{GL_STACK_OVERFLOW, "the stack is full"};
}

template <class Stack>
auto pop(Stack& stack) {
  if (stack.empty()) throw GlError{GL_STACK_UNDERFLOW, "nothing has been pushed"};
  auto top = std::move(stack.back());
  stack.pop_back();
  return top;
}

GLenum comparison(GLenum function) { return enum_between(function, GL_NEVER, GL_ALWAYS); }
GLenum faces(GLenum face) { return one_of(face, {GL_FRONT, GL_BACK, GL_FRONT_AND_BACK}); }

GLenum stencil_operation(GLenum operation) {
  return one_of(operation, {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT});
}

GLenum blend_factor(GLenum factor, GLenum last) {
  return factor <= GL_ONE ? factor : enum_between(factor, GL_SRC_COLOR, last);
}

// As in Mesa, the one buffer is both front and back.
GLenum only_buffer(GLenum buffer) {
  enum_between(buffer, GL_FRONT_LEFT, GL_AUX3);
  if (buffer == GL_FRONT_RIGHT || buffer == GL_BACK_RIGHT || buffer == GL_RIGHT ||
      buffer >= GL_AUX0) {
    throw GlError{GL_INVALID_OPERATION, "there is only the left buffer"};
  }
  return buffer;
}

float positive(float size) {
  if (size > 0) return size;
  throw GlError{GL_INVALID_VALUE, "the size must be greater than 0"};
}

}  // namespace

std::optional<bool> is_enabled(Context& context, GLenum name) {
  if (const ClientArray* array = client_array(context.client.arrays, name)) return array->enabled;
  return find_capability(name) != nullptr ? std::optional(context.state.is_on(name)) : std::nullopt;
}

extern "C" {

void glEnable(GLenum cap) {
  command([=](Context& gl) { enable(gl, cap, true); });
}

void glDisable(GLenum cap) {
  command([=](Context& gl) { enable(gl, cap, false); });
}

GLboolean glIsEnabled(GLenum cap) {
  GLboolean result = GL_FALSE;
  at_once([&](Context& gl) {
    const std::optional<bool> on = is_enabled(gl, cap);
    if (!on) throw bad_enum(cap);
    result = *on;
  });
  return result;
}

void glPushAttrib(GLbitfield mask) {
  command([=](Context& gl) {
    check_room(gl.saved);
    gl.saved.push_back({mask, gl.state, gl.bound_texture().parameters});
  });
}

void glPopAttrib() {
  command([](Context& gl) { restore(gl, pop(gl.saved)); });
}

void glPushClientAttrib(GLbitfield mask) {
  at_once([=](Context& gl) {
    check_room(gl.client_saved);
    gl.client_saved.emplace_back(mask, gl.client);
  });
}

void glPopClientAttrib() {
  at_once([](Context& gl) {
    const auto [groups, saved] = pop(gl.client_saved);
    if ((groups & GL_CLIENT_VERTEX_ARRAY_BIT) != 0) gl.client.arrays = saved.arrays;
    if ((groups & GL_CLIENT_PIXEL_STORE_BIT) == 0) return;
    gl.client.pack = saved.pack;
    gl.client.unpack = saved.unpack;
  });
}

void glHint(GLenum target, GLenum mode) {
  command([=](Context& gl) {
    enum_between(target, GL_PERSPECTIVE_CORRECTION_HINT, GL_FOG_HINT);
    gl.state.hints[target - GL_PERSPECTIVE_CORRECTION_HINT] =
        enum_between(mode, GL_DONT_CARE, GL_NICEST);
  });
}

void glPointSize(GLfloat size) {
  command([=](Context& gl) { gl.state.point_size = positive(size); });
}

void glLineWidth(GLfloat width) {
  command([=](Context& gl) { gl.state.line_width = positive(width); });
}

void glCullFace(GLenum mode) {
  command([=](Context& gl) { gl.state.polygon.culled = faces(mode); });
}

void glFrontFace(GLenum mode) {
  command([=](Context& gl) { gl.state.polygon.front = one_of(mode, {GL_CW, GL_CCW}); });
}

void glPolygonMode(GLenum face, GLenum mode) {
  command([=](Context& gl) {
    enum_between(mode, GL_POINT, GL_FILL);
    if (faces(face) != GL_BACK) gl.state.polygon.modes[0] = mode;
    if (face != GL_FRONT) gl.state.polygon.modes[1] = mode;
  });
}

void glPolygonOffset(GLfloat factor, GLfloat units) {
  command([=](Context& gl) {
    gl.state.polygon.offset_factor = factor;
    gl.state.polygon.offset_units = units;
  });
}

void glScissor(GLint x, GLint y, GLsizei width, GLsizei height) {
  command([=](Context& gl) {
    not_negative(std::min(width, height), "the size");
    gl.state.scissor = {x, y, width, height};
  });
}

void glAlphaFunc(GLenum func, GLclampf ref) {
  command([=](Context& gl) {
    gl.state.colour.alpha_test = comparison(func);
    gl.state.colour.alpha_reference = glm::clamp(ref, 0.0F, 1.0F);
  });
}

void glStencilFunc(GLenum func, GLint ref, GLuint mask) {
  command([=](Context& gl) {
    gl.state.stencil.test = comparison(func);
    gl.state.stencil.reference = ref;
    gl.state.stencil.mask = mask;
  });
}

void glStencilOp(GLenum fail, GLenum zfail, GLenum zpass) {
  command([=](Context& gl) {
    gl.state.stencil.operations = {stencil_operation(fail), stencil_operation(zfail),
                                   stencil_operation(zpass)};
  });
}

void glDepthFunc(GLenum func) {
  command([=](Context& gl) { gl.state.depth.test = comparison(func); });
}

void glBlendFunc(GLenum sfactor, GLenum dfactor) {
  command([=](Context& gl) {
    blend_factor(dfactor, GL_SRC_ALPHA_SATURATE - 1);
    gl.state.colour.source_factor = blend_factor(sfactor, GL_SRC_ALPHA_SATURATE);
    gl.state.colour.destination_factor = dfactor;
  });
}

void glLogicOp(GLenum opcode) {
  command([=](Context& gl) {
    gl.state.colour.logic_operation = enum_between(opcode, GL_CLEAR, GL_SET);
  });
}

void glColorMask(GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
  command([=](Context& gl) {
    gl.state.colour.written = {red != 0, green != 0, blue != 0, alpha != 0};
  });
}

void glDepthMask(GLboolean flag) {
  command([=](Context& gl) { gl.state.depth.written = flag != 0; });
}

void glStencilMask(GLuint mask) {
  command([=](Context& gl) { gl.state.stencil.write_mask = mask; });
}

void glClearColor(GLclampf red, GLclampf green, GLclampf blue, GLclampf alpha) {
  command([=](Context& gl) {
    gl.state.colour.clear = glm::clamp(vec4(red, green, blue, alpha), 0.0F, 1.0F);
  });
}

void glClearDepth(GLclampd depth) {
  command([=](Context& gl) { gl.state.depth.clear = glm::clamp(depth, 0.0, 1.0); });
}

void glClearStencil(GLint s) {
  command([=](Context& gl) { gl.state.stencil.clear = s; });
}

void glDrawBuffer(GLenum mode) {
  command([=](Context& gl) {
    gl.state.colour.draw_buffer = mode == GL_NONE ? mode : only_buffer(mode);
  });
}

void glReadBuffer(GLenum mode) {
  command([=](Context& gl) { gl.state.read_buffer = only_buffer(mode); });
}

}  // extern "C"
}  // namespace paag::gl
