// Calls whose answers and errors are the same in any OpenGL.
#include <GL/osmesa.h>
#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <vector>

#include "tests/render/scenes.h"

namespace paag::scenes {
namespace {

// Three decimals hide the last bits, in which two libraries may differ.
void print(std::string_view label, std::vector<float> values) {
  for (float& value : values) value = std::round(value * 1e3F) / 1e3F + 0.0F;
  fmt::print("{}: {}, error {:#x}\n", label, fmt::join(values, " "), glGetError());
}

template <class Get>
void print_answer(std::string_view label, Get get) {
  constexpr float kUnwritten = -77;
  std::vector<float> values(16, kUnwritten);
  get(values.data());
  std::erase(values, kUnwritten);
  print(label, values);
}

#define PAAG_ASK(call) print_answer(#call, [&](float* to) { call; })
#define PAAG_TRY(...) \
  __VA_ARGS__;        \
  print(#__VA_ARGS__, {})

void print_state() {
  for (const GLenum name : {GL_CURRENT_COLOR,
                            GL_CURRENT_NORMAL,
                            GL_CURRENT_TEXTURE_COORDS,
                            GL_EDGE_FLAG,
                            GL_MATRIX_MODE,
                            GL_MODELVIEW_MATRIX,
                            GL_PROJECTION_MATRIX,
                            GL_TEXTURE_MATRIX,
                            GL_MODELVIEW_STACK_DEPTH,
                            GL_VIEWPORT,
                            GL_DEPTH_RANGE,
                            GL_SHADE_MODEL,
                            GL_COLOR_MATERIAL_FACE,
                            GL_COLOR_MATERIAL_PARAMETER,
                            GL_LIGHT_MODEL_AMBIENT,
                            GL_LIGHT_MODEL_TWO_SIDE,
                            GL_FOG_MODE,
                            GL_FOG_DENSITY,
                            GL_FOG_START,
                            GL_FOG_END,
                            GL_FOG_COLOR,
                            GL_POINT_SIZE,
                            GL_LINE_WIDTH,
                            GL_CULL_FACE_MODE,
                            GL_FRONT_FACE,
                            GL_POLYGON_MODE,
                            GL_POLYGON_OFFSET_FACTOR,
                            GL_POLYGON_OFFSET_UNITS,
                            GL_TEXTURE_BINDING_2D,
                            GL_SCISSOR_BOX,
                            GL_ALPHA_TEST_FUNC,
                            GL_ALPHA_TEST_REF,
                            GL_STENCIL_FUNC,
                            GL_STENCIL_REF,
                            GL_STENCIL_FAIL,
                            GL_STENCIL_PASS_DEPTH_FAIL,
                            GL_STENCIL_PASS_DEPTH_PASS,
                            GL_STENCIL_CLEAR_VALUE,
                            GL_DEPTH_FUNC,
                            GL_DEPTH_WRITEMASK,
                            GL_DEPTH_CLEAR_VALUE,
                            GL_BLEND_SRC,
                            GL_BLEND_DST,
                            GL_LOGIC_OP_MODE,
                            GL_COLOR_WRITEMASK,
                            GL_COLOR_CLEAR_VALUE,
                            GL_DRAW_BUFFER,
                            GL_LIST_BASE,
                            GL_ATTRIB_STACK_DEPTH,
                            GL_VERTEX_ARRAY,
                            GL_VERTEX_ARRAY_SIZE,
                            GL_NORMAL_ARRAY,
                            GL_COLOR_ARRAY_TYPE,
                            GL_COLOR_ARRAY_STRIDE,
                            GL_TEXTURE_COORD_ARRAY_SIZE,
                            GL_UNPACK_ALIGNMENT,
                            GL_PACK_ROW_LENGTH,
                            GL_FOG_HINT,
                            GL_DITHER,
                            GL_LIGHTING,
                            GL_LIGHT3,
                            GL_BLEND,
                            GL_DEPTH_BITS,
                            GL_STENCIL_BITS,
                            GL_ALPHA_BITS,
                            GL_DOUBLEBUFFER}) {
    print_answer(fmt::format("{:#x}", name), [=](float* to) { glGetFloatv(name, to); });
  }
  for (GLenum name = GL_AMBIENT; name <= GL_QUADRATIC_ATTENUATION; ++name) {
    PAAG_ASK(glGetLightfv(GL_LIGHT0, name, to));
    PAAG_ASK(glGetLightfv(GL_LIGHT3, name, to));
  }
  for (const GLenum name : {GL_AMBIENT, GL_DIFFUSE, GL_SPECULAR, GL_EMISSION, GL_SHININESS}) {
    PAAG_ASK(glGetMaterialfv(GL_FRONT, name, to));
    PAAG_ASK(glGetMaterialfv(GL_BACK, name, to));
  }
  for (GLenum name = GL_TEXTURE_MAG_FILTER; name <= GL_TEXTURE_WRAP_T; ++name) {
    PAAG_ASK(glGetTexParameterfv(GL_TEXTURE_2D, name, to));
  }
  PAAG_ASK(glGetTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, to));
  PAAG_ASK(glGetTexGenfv(GL_T, GL_EYE_PLANE, to));
}

void change_state() {
  const Vector some{0.25F, 0.5F, 0.75F, 1};
  glColor4ub(10, 20, 200, 128);
  glNormal3s(100, -20000, 32767);
  glTexCoord3i(1, 2, 3);
  glRotatef(33, 1, 2, 3);
  glTranslated(1, -2, 3);
  glScalef(2, 3, 0.5F);
  glLightfv(GL_LIGHT3, GL_POSITION, some.data());
  glLightfv(GL_LIGHT3, GL_SPOT_DIRECTION, some.data());
  glLightiv(GL_LIGHT0, GL_DIFFUSE, std::array{1 << 30, 0, 1 << 29, 0}.data());
  glTexGenfv(GL_T, GL_EYE_PLANE, some.data());
  glMatrixMode(GL_PROJECTION);
  glOrtho(-1, 3, -2, 5, 1, 9);
  glFrustum(-1, 2, -1, 3, 1, 7);
  glColorMaterial(GL_BACK, GL_SPECULAR);
  for (const GLenum name : {GL_COLOR_MATERIAL, GL_LIGHTING, GL_BLEND}) glEnable(name);
  glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT_AND_DIFFUSE, some.data());
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glDepthRange(0.25, 2);
  glPolygonMode(GL_BACK, GL_LINE);
  glStencilOp(GL_INCR, GL_INVERT, GL_ZERO);
  glBlendFunc(GL_DST_COLOR, GL_SRC_ALPHA);
  glColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
  glHint(GL_FOG_HINT, GL_NICEST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glInterleavedArrays(GL_T2F_C4UB_V3F, 0, some.data());
  glPixelStorei(GL_PACK_ROW_LENGTH, 9);
}

void print_errors() {
  PAAG_TRY(glEnable(0x1234));
  PAAG_TRY(glEnd());
  PAAG_TRY(glBegin(GL_POINTS); glMatrixMode(GL_TEXTURE); glEnd());
  PAAG_TRY(glBegin(99));
  PAAG_TRY(glPopMatrix());
  PAAG_TRY(glPopAttrib());
  PAAG_TRY(glFrustum(-1, 1, -1, 1, 0, 1));
  PAAG_TRY(glViewport(0, 0, -1, 1));
  PAAG_TRY(glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 91));
  PAAG_TRY(glLightf(GL_LIGHT0 + 8, GL_SPOT_CUTOFF, 9));
  PAAG_TRY(glMaterialf(GL_FRONT, GL_SHININESS, 129));
  PAAG_TRY(glLineWidth(0));
  PAAG_TRY(glClear(1));
  PAAG_TRY(glDepthFunc(GL_ZERO));
  PAAG_TRY(glDrawBuffer(GL_RIGHT));
  PAAG_TRY(glPixelStorei(GL_PACK_ALIGNMENT, 3));
  PAAG_TRY(glVertexPointer(1, GL_FLOAT, 0, nullptr));
  PAAG_TRY(glDrawArrays(GL_TRIANGLES, 0, -1));
  PAAG_TRY(glTexImage2D(GL_TEXTURE_2D, -1, GL_RGB, 1, 1, 0, GL_RGB, GL_FLOAT, nullptr));
  PAAG_TRY(glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1 << 20, 1, 0, GL_RGB, GL_FLOAT, nullptr));
  PAAG_TRY(glTexSubImage2D(GL_TEXTURE_2D, 3, 0, 0, 1, 1, GL_RGB, GL_BYTE, "abc"));
  PAAG_TRY(glNewList(0, GL_COMPILE));
  PAAG_TRY(glEndList());
  PAAG_TRY(glNewList(7, GL_COMPILE); glCullFace(0); glEndList());
  PAAG_TRY(glCallList(7));
}

void print_lists() {
  glNewList(300, GL_COMPILE_AND_EXECUTE);
  glTranslatef(1, 0, 0);
  PAAG_ASK(glGetFloatv(GL_LIST_INDEX, to));
  glEndList();
  glNewList(301, GL_COMPILE);
  glTranslatef(0, 1, 0);
  glCallList(301);
  glEndList();
  glListBase(44);
  glCallLists(2, GL_2_BYTES, "\1\0\1\1");
  PAAG_ASK(glGetFloatv(GL_MODELVIEW_MATRIX, to));
  glDeleteLists(299, 2);
  PAAG_ASK(to[0] = glIsList(300); to[1] = glIsList(301));
  glLoadIdentity();
}

template <class Number>
void print_pixels(GLenum format, GLenum type) {
  std::vector<Number> pixels(48);
  glReadPixels(1, 2, 3, 2, format, type, pixels.data());
  print(fmt::format("pixels {:#x} {:#x}", format, type), {pixels.begin(), pixels.end()});
}

// Two colours, depths and stencil values, with a border between them in the pixels that are read.
void draw_corner() {
  glClearStencil(5);
  clear(0.2F, 0.4F, 0, 0.8F);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, 2, 3);
  glClearDepth(0.25);
  glClearStencil(77);
  clear(0, 0.2F, 0.6F, 0.4F);
  glDisable(GL_SCISSOR_TEST);
}

void print_transfers() {
  draw_corner();
  for (const GLenum format :
       {GL_RGBA, GL_RGB, GL_BGRA, GL_ALPHA, GL_GREEN, GL_LUMINANCE_ALPHA, GL_STENCIL_INDEX}) {
    print_pixels<GLubyte>(format, GL_UNSIGNED_BYTE);
    print_pixels<GLfloat>(format, GL_FLOAT);
  }
  print_pixels<GLfloat>(GL_DEPTH_COMPONENT, GL_FLOAT);
  glPixelStorei(GL_PACK_SKIP_PIXELS, 1);
  glPixelStorei(GL_PACK_ROW_LENGTH, 5);
  glPixelStorei(GL_PACK_ALIGNMENT, 8);
  print_pixels<GLushort>(GL_RGB, GL_UNSIGNED_SHORT);

  for (const GLint format : {GL_RGB, GL_LUMINANCE_ALPHA, GL_INTENSITY, GL_ALPHA}) {
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, "........ABCDEFGH");
    PAAG_ASK(glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, to));
    PAAG_ASK(glGetTexLevelParameterfv(GL_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, to));
  }
}

// In a context of its own, which shares the present one's lists. Gives its buffer.
std::vector<GLubyte> apart(GLenum format, const std::function<void()>& calls) {
  OSMesaContext outer = OSMesaGetCurrentContext();
  GLint width = 0, height = 0, outer_format = 0;
  void* buffer = nullptr;
  OSMesaGetColorBuffer(outer, &width, &height, &outer_format, &buffer);
  std::vector<GLubyte> pixels(5 * 4 * 4);
  OSMesaContext context = OSMesaCreateContext(format, outer);
  OSMesaMakeCurrent(context, pixels.data(), GL_UNSIGNED_BYTE, 4, 4);
  calls();
  OSMesaMakeCurrent(outer, buffer, GL_UNSIGNED_BYTE, width, height);
  OSMesaDestroyContext(context);
  return pixels;
}

}  // namespace

void print_transcript() {
  print_state();
  print_errors();
  print_lists();
  print_transfers();
  for (const GLbitfield groups : {-1, GL_LIGHTING_BIT | GL_FOG_BIT, GL_ENABLE_BIT}) {
    apart(OSMESA_RGBA, [&] {
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
      glPushClientAttrib(GL_CLIENT_VERTEX_ARRAY_BIT);
      glPushAttrib(groups);
      change_state();
      print_state();
      glPopAttrib();
      glPopClientAttrib();
      print_state();
    });
  }
  for (const GLenum format : {OSMESA_BGRA, OSMESA_ARGB, OSMESA_RGB}) {
    const std::vector<GLubyte> pixels = apart(format, [format] {
      PAAG_ASK(to[0] = glIsList(301));
      OSMesaPixelStore(OSMESA_ROW_LENGTH, 5);
      clear(0.2F, 0.4F, 0, 0.8F);
      // Mesa spills into the neighbours of pixels that have three bytes.
      if (format != OSMESA_RGB) glRectf(-1, -1, 0, 0.5F);
      glFinish();
    });
    print(fmt::format("format {:#x}", format), {pixels.begin(), pixels.end()});
  }
}

}  // namespace paag::scenes
