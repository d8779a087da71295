// The functions of OpenGL 1.1 that this library leaves out. Each gives a GL error and a message.
//
// They read no argument, so one definition serves them all. It has a C++ name of its own and is
// linked under OpenGL's, whose declaration it would contradict.
#include "runtime/opengl/context.h"

namespace paag::gl {
namespace {

GLint refuse(const char* function, const char* feature) {
  vertex_command([=](Context& /*gl*/) { throw left_out(feature); }, function);
  return 0;
}

}  // namespace

#define PAAG_LEFT_OUT(name)         \
  GLint refuse_##name() asm(#name); \
  GLint refuse_##name() { return refuse(#name, kFeature); }

// clang-format off
namespace evaluators {
constexpr const char* kFeature = "evaluators";
PAAG_LEFT_OUT(glMap1d) PAAG_LEFT_OUT(glMap1f) PAAG_LEFT_OUT(glMap2d) PAAG_LEFT_OUT(glMap2f)
PAAG_LEFT_OUT(glMapGrid1d) PAAG_LEFT_OUT(glMapGrid1f) PAAG_LEFT_OUT(glMapGrid2d)
PAAG_LEFT_OUT(glMapGrid2f) PAAG_LEFT_OUT(glEvalCoord1d) PAAG_LEFT_OUT(glEvalCoord1dv)
PAAG_LEFT_OUT(glEvalCoord1f) PAAG_LEFT_OUT(glEvalCoord1fv) PAAG_LEFT_OUT(glEvalCoord2d)
PAAG_LEFT_OUT(glEvalCoord2dv) PAAG_LEFT_OUT(glEvalCoord2f) PAAG_LEFT_OUT(glEvalCoord2fv)
PAAG_LEFT_OUT(glEvalMesh1) PAAG_LEFT_OUT(glEvalMesh2) PAAG_LEFT_OUT(glEvalPoint1)
PAAG_LEFT_OUT(glEvalPoint2) PAAG_LEFT_OUT(glGetMapdv) PAAG_LEFT_OUT(glGetMapfv)
PAAG_LEFT_OUT(glGetMapiv)
}  // namespace evaluators

namespace selection {
constexpr const char* kFeature = "selection and feedback";
PAAG_LEFT_OUT(glRenderMode) PAAG_LEFT_OUT(glSelectBuffer) PAAG_LEFT_OUT(glFeedbackBuffer)
PAAG_LEFT_OUT(glPassThrough) PAAG_LEFT_OUT(glInitNames) PAAG_LEFT_OUT(glLoadName)
PAAG_LEFT_OUT(glPushName) PAAG_LEFT_OUT(glPopName)
}  // namespace selection

namespace accumulation {
constexpr const char* kFeature = "the accumulation buffer";
PAAG_LEFT_OUT(glAccum) PAAG_LEFT_OUT(glClearAccum)
}  // namespace accumulation

namespace pixel_drawing {
constexpr const char* kFeature = "the drawing of bitmaps and pixels";
PAAG_LEFT_OUT(glBitmap) PAAG_LEFT_OUT(glDrawPixels) PAAG_LEFT_OUT(glCopyPixels)
PAAG_LEFT_OUT(glPixelZoom) PAAG_LEFT_OUT(glRasterPos2s) PAAG_LEFT_OUT(glRasterPos2sv)
PAAG_LEFT_OUT(glRasterPos2i) PAAG_LEFT_OUT(glRasterPos2iv) PAAG_LEFT_OUT(glRasterPos2f)
PAAG_LEFT_OUT(glRasterPos2fv) PAAG_LEFT_OUT(glRasterPos2d) PAAG_LEFT_OUT(glRasterPos2dv)
PAAG_LEFT_OUT(glRasterPos3s) PAAG_LEFT_OUT(glRasterPos3sv) PAAG_LEFT_OUT(glRasterPos3i)
PAAG_LEFT_OUT(glRasterPos3iv) PAAG_LEFT_OUT(glRasterPos3f) PAAG_LEFT_OUT(glRasterPos3fv)
PAAG_LEFT_OUT(glRasterPos3d) PAAG_LEFT_OUT(glRasterPos3dv) PAAG_LEFT_OUT(glRasterPos4s)
PAAG_LEFT_OUT(glRasterPos4sv) PAAG_LEFT_OUT(glRasterPos4i) PAAG_LEFT_OUT(glRasterPos4iv)
PAAG_LEFT_OUT(glRasterPos4f) PAAG_LEFT_OUT(glRasterPos4fv) PAAG_LEFT_OUT(glRasterPos4d)
PAAG_LEFT_OUT(glRasterPos4dv)
}  // namespace pixel_drawing

namespace pixel_transfer {
constexpr const char* kFeature = "pixel transfer modes";
PAAG_LEFT_OUT(glPixelTransferf) PAAG_LEFT_OUT(glPixelTransferi) PAAG_LEFT_OUT(glPixelMapfv)
PAAG_LEFT_OUT(glPixelMapuiv) PAAG_LEFT_OUT(glPixelMapusv) PAAG_LEFT_OUT(glGetPixelMapfv)
PAAG_LEFT_OUT(glGetPixelMapuiv) PAAG_LEFT_OUT(glGetPixelMapusv)
}  // namespace pixel_transfer

namespace colour_indices {
constexpr const char* kFeature = "colour indices";
PAAG_LEFT_OUT(glClearIndex) PAAG_LEFT_OUT(glIndexMask) PAAG_LEFT_OUT(glIndexPointer)
PAAG_LEFT_OUT(glIndexub) PAAG_LEFT_OUT(glIndexubv) PAAG_LEFT_OUT(glIndexs) PAAG_LEFT_OUT(glIndexsv)
PAAG_LEFT_OUT(glIndexi) PAAG_LEFT_OUT(glIndexiv) PAAG_LEFT_OUT(glIndexf) PAAG_LEFT_OUT(glIndexfv)
PAAG_LEFT_OUT(glIndexd) PAAG_LEFT_OUT(glIndexdv)
}  // namespace colour_indices

namespace stipples {
constexpr const char* kFeature = "stipples";
PAAG_LEFT_OUT(glLineStipple) PAAG_LEFT_OUT(glPolygonStipple) PAAG_LEFT_OUT(glGetPolygonStipple)
}  // namespace stipples

namespace one_dimension {
constexpr const char* kFeature = "1-D textures";
PAAG_LEFT_OUT(glTexImage1D) PAAG_LEFT_OUT(glTexSubImage1D) PAAG_LEFT_OUT(glCopyTexImage1D)
PAAG_LEFT_OUT(glCopyTexSubImage1D)
}  // namespace one_dimension
// clang-format on

}  // namespace paag::gl
