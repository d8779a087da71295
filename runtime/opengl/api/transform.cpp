// The matrix stacks, the viewport and the clipping planes.
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

// Further out, a viewport's subpixels would not fit a float.
constexpr int kFarthestViewport = 4 * render::kLargestSide;

std::vector<mat4>& stack_of(Context& gl) {
  const GLenum mode = gl.state.transform.matrix_mode;
  Matrices& all = gl.matrices;
  return (mode == GL_MODELVIEW    ? all.modelview
          : mode == GL_PROJECTION ? all.projection
                                  : all.texture)
      .matrices;
}

template <class Number>
mat4 read_matrix(const Number* m) {
  return {read_vector(m, 4), read_vector(m + 4, 4), read_vector(m + 8, 4), read_vector(m + 12, 4)};
}

void load(const mat4& matrix) {
  command([matrix](Context& gl) { stack_of(gl).back() = matrix; }, "glLoadMatrix");
}

void multiply(const mat4& matrix, const char* function = __builtin_FUNCTION()) {
  command([matrix](Context& gl) { stack_of(gl).back() *= matrix; }, function);
}

void refuse_volume(const char* function = __builtin_FUNCTION()) {
  command(
      [](Context& /*gl*/) {
        throw GlError{GL_INVALID_VALUE,
                      "opposite planes must differ, and a frustum must lie in front of the eye"};
      },
      function);
}

vec4& clip_plane(Context& gl, GLenum plane) {
  return gl.state.transform
      .clip_planes[enum_between(plane, GL_CLIP_PLANE0, GL_CLIP_PLANE5) - GL_CLIP_PLANE0];
}

}  // namespace

extern "C" {

void glMatrixMode(GLenum mode) {
  command([=](Context& gl) {
    gl.state.transform.matrix_mode = enum_between(mode, GL_MODELVIEW, GL_TEXTURE);
  });
}

void glPushMatrix() {
  command([](Context& gl) {
    std::vector<mat4>& stack = stack_of(gl);
    if (stack.size() == MatrixStack::kDepth) throw GlError{GL_STACK_OVERFLOW, "the stack is full"};
    stack.push_back(stack.back());
  });
}

void glPopMatrix() {
  command([](Context& gl) {
    if (stack_of(gl).size() == 1) throw GlError{GL_STACK_UNDERFLOW, "no matrix has been pushed"};
    stack_of(gl).pop_back();
  });
}

void glLoadIdentity() { load(mat4(1)); }
void glLoadMatrixf(const GLfloat* m) { load(read_matrix(m)); }
void glLoadMatrixd(const GLdouble* m) { load(read_matrix(m)); }
void glMultMatrixf(const GLfloat* m) { multiply(read_matrix(m)); }
void glMultMatrixd(const GLdouble* m) { multiply(read_matrix(m)); }
void glTranslatef(GLfloat x, GLfloat y, GLfloat z) { multiply(glm::translate(mat4(1), {x, y, z})); }
void glTranslated(GLdouble x, GLdouble y, GLdouble z) { glTranslatef(x, y, z); }
void glScalef(GLfloat x, GLfloat y, GLfloat z) { multiply(glm::scale(mat4(1), {x, y, z})); }
void glScaled(GLdouble x, GLdouble y, GLdouble z) { glScalef(x, y, z); }
void glRotatef(GLfloat angle, GLfloat x, GLfloat y, GLfloat z) { glRotated(angle, x, y, z); }

void glRotated(GLdouble angle, GLdouble x, GLdouble y, GLdouble z) {
  const bool has_axis = x != 0 || y != 0 || z != 0;
  multiply(has_axis ? mat4(glm::rotate(glm::dmat4(1), glm::radians(angle), {x, y, z})) : mat4(1));
}

void glOrtho(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near_val,
             GLdouble far_val) {
  if (left == right || bottom == top || near_val == far_val) return refuse_volume();
  multiply(glm::ortho(left, right, bottom, top, near_val, far_val));
}

void glFrustum(GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble near_val,
               GLdouble far_val) {
  if (left == right || bottom == top || near_val == far_val || near_val <= 0 || far_val <= 0) {
    return refuse_volume();
  }
  multiply(glm::frustum(left, right, bottom, top, near_val, far_val));
}

void glViewport(GLint x, GLint y, GLsizei width, GLsizei height) {
  command([=](Context& gl) {
    not_negative(std::min(width, height), "the size");
    gl.state.viewport.box = {glm::clamp(glm::ivec2(x, y), -kFarthestViewport, kFarthestViewport),
                             glm::min(glm::ivec2(width, height), render::kLargestSide)};
  });
}

void glDepthRange(GLclampd near_val, GLclampd far_val) {
  command([=](Context& gl) {
    gl.state.viewport.near = glm::clamp(near_val, 0.0, 1.0);
    gl.state.viewport.far = glm::clamp(far_val, 0.0, 1.0);
  });
}

void glClipPlane(GLenum plane, const GLdouble* equation) {
  command([plane, given = read_vector(equation, 4)](Context& gl) {
    clip_plane(gl, plane) = given * glm::inverse(gl.matrices.modelview.top());
  });
}

void glGetClipPlane(GLenum plane, GLdouble* equation) {
  query(equation, [=](Context& gl) { return Answer(&clip_plane(gl, plane).x, 4); });
}

}  // extern "C"
}  // namespace paag::gl
