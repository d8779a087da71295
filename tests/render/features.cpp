// Sheets of small pictures, which between them use every part of the pipeline.
#include <cmath>
#include <functional>
#include <limits>
#include <vector>

#include "tests/render/scenes.h"
#include "tools/paag-render/viewer.h"

namespace paag::scenes {
namespace {

// Draws cell(0), cell(1) and so on, each in its own part of the frame and from the same state.
void sheet(int columns, int rows, const std::function<void(int)>& cell) {
  std::array<GLint, 4> frame{};
  glGetIntegerv(GL_VIEWPORT, frame.data());
  const int width = frame[2] / columns, height = frame[3] / rows;
  clear(0.2F, 0.3F, 0.4F, 0.6F);
  for (int i = 0; i < columns * rows; ++i) {
    glPushAttrib(GL_ALL_ATTRIB_BITS);
    glViewport(i % columns * width, i / columns * height, width, height);
    glScissor(i % columns * width, i / columns * height, width, height);
    glEnable(GL_SCISSOR_TEST);
    for (const GLenum matrix : {GL_TEXTURE, GL_PROJECTION, GL_MODELVIEW}) {
      glMatrixMode(matrix);
      glLoadIdentity();
    }
    cell(i);
    glPopAttrib();
  }
}

void scatter(GLenum mode, int vertices, float reach, Random& random) {
  glBegin(mode);
  for (int i = 0; i < vertices; ++i) {
    glColor4fv(random.vector(0, 1).data());
    glVertex3fv(random.vector(-reach, reach).data());
  }
  glEnd();
}

void show_torus() {
  perspective(0.4, 1, 10);
  glEnable(GL_DEPTH_TEST);
  glTranslatef(0, 0, -3.4F);
  glRotatef(-50, 1, 0.3F, 0);
  torus(0.9F, 0.4F, 14, 8);
}

// Each filled smoothly, filled flatly, and as edges or corners.
void topologies() {
  Random random(1);
  sheet(10, 3, [&](int cell) {
    const GLenum mode = cell % 10;
    const bool round = mode == GL_POLYGON || mode == GL_TRIANGLE_FAN || mode == GL_QUADS;
    if (cell / 10 == 1) glShadeModel(GL_FLAT);
    if (cell / 10 == 2)
      glPolygonMode(GL_FRONT_AND_BACK, mode == GL_TRIANGLE_FAN ? GL_POINT : GL_LINE);
    glBegin(mode);
    for (int i = 0; i < 9; ++i) {
      glColor3fv(random.vector(0.5F, 1).data());
      glEdgeFlag(i != 2);
      glVertex2f(round ? 0.83F * std::cos(0.69F * i) : i % 2 * 1.43F - 0.71F,
                 round ? 0.87F * std::sin(0.69F * i) : 0.207F * i - 0.9F);
    }
    glEnd();
  });
}

void lines_and_points() {
  Random random(2);
  sheet(3, 2, [&](int cell) {
    glLineWidth(1 + cell % 3);
    glPointSize(1 + cell % 3);
    if (cell >= 3) return scatter(GL_POINTS, 200, 0.95F, random);
    glShadeModel(GL_FLAT);
    scatter(GL_LINES, 24, cell == 0 ? 1.5F : 0.9F, random);
  });
}

void lights() {
  sheet(4, 3, [](int cell) {
    Random random(cell);
    glEnable(GL_LIGHTING);
    glLightModeli(GL_LIGHT_MODEL_LOCAL_VIEWER, cell % 3 == 2);
    for (int light = GL_LIGHT0; light <= GL_LIGHT0 + cell % 8 / 2; ++light) {
      glEnable(light);
      Vector position = random.vector(-2, 2);
      position[2] = cell % 2 == 0 ? 1 : -0.5F;
      position[3] = cell % 2;
      glLightfv(light, GL_POSITION, position.data());
      glLightfv(light, GL_AMBIENT, random.vector(0, 0.2F).data());
      glLightfv(light, GL_DIFFUSE, random.vector(0.3F, 1).data());
      glLightfv(light, GL_SPECULAR, random.vector(0.5F, 1).data());
      glLightf(light, GL_LINEAR_ATTENUATION, 0.05F);
      glLightf(light, GL_QUADRATIC_ATTENUATION, 0.03F);
      if (cell % 4 == 3) {
        glLightf(light, GL_SPOT_CUTOFF, 45);
        glLightf(light, GL_SPOT_EXPONENT, 3);
      }
    }
    for (const GLenum face : {GL_FRONT, GL_BACK}) {
      glMaterialfv(face, GL_DIFFUSE, random.vector(0.3F, 1).data());
      glMaterialfv(face, GL_SPECULAR, random.vector(0, 1).data());
      glMaterialfv(face, GL_EMISSION, random.vector(0, 0.2F).data());
      glMaterialf(face, GL_SHININESS, 3 + 11 * cell);
    }
    if (cell < 8) return show_torus();

    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glColorMaterial(cell == 9 ? GL_BACK : GL_FRONT,
                    cell == 9 ? GL_EMISSION : GL_AMBIENT_AND_DIFFUSE);
    if (cell < 10) glEnable(GL_COLOR_MATERIAL);
    glEnable(GL_NORMALIZE);
    glScalef(1, 1.2F, 0.5F);
    glBegin(GL_TRIANGLES);
    for (int i = 0; i < 24; ++i) {
      if (cell >= 10) glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, random.vector(0, 1).data());
      glColor4fv(random.vector(0, 1).data());
      glNormal3fv(random.vector(-1, 1).data());
      glVertex3fv(random.vector(-1, 1).data());
    }
    glEnd();
  });
}

void slanted_square(float repeats) {
  perspective(0.5, 1, 20);
  glBegin(GL_TRIANGLE_STRIP);
  for (const auto& [x, y] : {std::pair{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
    glColor4f(0.7F + 0.3F * x, 0.9F, 0.6F - 0.3F * y, 0.8F);
    glTexCoord2f(0.513F + x * repeats, 0.477F + y * repeats);
    glVertex3f(x * 1.13F + 0.1F * y, y * 1.3F + 0.6F, -3.3F - 1.9F * y);
  }
  glEnd();
}

void filters() {
  sheet(6, 4, [](int cell) {
    constexpr GLint kWraps[]{GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const int filter = cell % 6;
    glEnable(GL_TEXTURE_2D);
    upload_mipmaps(cell < 12 ? pattern(32, 16) : pattern(21, 27));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filter < 2 ? GL_NEAREST + filter : GL_NEAREST_MIPMAP_NEAREST + filter - 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST + filter % 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, kWraps[cell / 6]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, kWraps[cell / 6]);
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, Vector{1, 0.4F, 0.2F, 0.8F}.data());
    slanted_square(1.1F);
  });
}

// Each format under each environment, and then generated, moved and changed textures.
void environments() {
  sheet(6, 5, [](int cell) {
    constexpr GLint kFormats[]{GL_ALPHA,     GL_LUMINANCE, GL_LUMINANCE_ALPHA,
                               GL_INTENSITY, GL_RGB,       GL_RGBA};
    constexpr GLint kModes[]{GL_MODULATE, GL_REPLACE, GL_BLEND, GL_DECAL, GL_REPLACE};
    const Image image = pattern(16, 16);
    glEnable(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, kFormats[cell < 18 ? cell % 6 : 4 + cell % 2], 16, 16, 0,
                 cell == 20 ? GL_BGRA : GL_RGBA, GL_UNSIGNED_BYTE, image.samples.data());
    if (cell != 21) glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, kModes[cell / 6]);
    glTexEnvfv(GL_TEXTURE_ENV, GL_TEXTURE_ENV_COLOR, Vector{0.1F, 0.2F, 1, 0.3F}.data());
    if (cell == 22) glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 2, 2, 20, 10, 9, 11);
    if (cell == 23) {
      slanted_square(0.3F);
      glTexSubImage2D(GL_TEXTURE_2D, 0, 3, 5, 8, 4, GL_RGB, GL_UNSIGNED_BYTE, image.samples.data());
      glTranslatef(0.5F, 0, 0);
      glRectf(-0.4F, -1, 0.4F, -0.5F);
    }
    if (cell < 24) return cell == 23 ? void() : slanted_square(0.6F);
    for (const GLenum part : {GL_S, GL_T}) {
      glTexGeni(part, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR + cell % 3);
      glEnable(GL_TEXTURE_GEN_S + part - GL_S);
    }
    glMatrixMode(GL_TEXTURE);
    if (cell >= 27) glFrustum(-1, 1, -1, 1, 1, 2);
    if (cell >= 27) glTranslatef(0.2F, 0.1F, -1.5F);
    show_torus();
  });
}

void blending() {
  sheet(9, 4, [](int cell) {
    constexpr GLenum kFactors[]{GL_ZERO,
                                GL_ONE,
                                GL_SRC_ALPHA,
                                GL_ONE_MINUS_SRC_ALPHA,
                                GL_DST_ALPHA,
                                GL_ONE_MINUS_DST_ALPHA,
                                GL_DST_COLOR,
                                GL_ONE_MINUS_DST_COLOR,
                                GL_SRC_COLOR,
                                GL_ONE_MINUS_SRC_COLOR,
                                GL_SRC_ALPHA_SATURATE};
    Random random(cell);
    if (cell < 20) {
      scatter(GL_TRIANGLES, 6, 1, random);
      glEnable(GL_BLEND);
      glBlendFunc(kFactors[cell % 11], kFactors[(cell * 3 + cell / 10) % 10]);
      return scatter(GL_TRIANGLES, 6, 1, random);
    }
    glEnable(GL_COLOR_LOGIC_OP);
    glLogicOp(GL_CLEAR + cell - 20);
    glColor4ub(0x5a, 0xc3, 0x0f, 0xe6);
    glRectf(-0.8F, -0.8F, 0.8F, 0.8F);
  });
}

// Each comparison in each test, with masks and partial clears; stencil values then become colours.
void tests() {
  sheet(8, 3, [](int cell) {
    constexpr GLenum kOperations[]{GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT};
    const GLenum test = GL_NEVER + cell % 8;
    Random random(cell);
    glEnable(GL_DEPTH_TEST);
    glColorMask(cell % 5 != 0, GL_TRUE, cell % 7 != 0, GL_TRUE);
    glClearDepth(0.5);
    glClearStencil(cell % 3 == 0 ? 255 : 2);
    glStencilMask(cell % 4 == 0 ? 0x7f : 0xff);
    clear(0.04F * cell, 0.5F, 0.1F);
    if (cell < 8) {
      glEnable(GL_ALPHA_TEST);
      glAlphaFunc(test, 0.5F);
      glShadeModel(GL_FLAT);
    }
    if (cell / 8 == 1) glDepthFunc(test);
    if (cell >= 16) {
      glEnable(GL_STENCIL_TEST);
      glStencilFunc(test, 2, cell % 2 == 0 ? 0xff : 0x03);
      glStencilOp(kOperations[cell % 6], kOperations[(cell + 2) % 6], kOperations[(cell + 3) % 6]);
    }
    scatter(GL_TRIANGLES, 18, 1, random);
    if (cell < 16) return;
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    for (const int bit : {0, 1, 7}) {
      glStencilFunc(GL_NOTEQUAL, 0, 1 << bit);
      glColor3f(bit == 0 ? 0.2F : 0, bit == 1 ? 0.2F : 0, bit == 7 ? 0.2F : 0);
      glRectf(-1, -1, 1, 1);
    }
  });
}

void fog_and_planes() {
  sheet(3, 3, [](int cell) {
    constexpr GLint kModes[]{GL_LINEAR, GL_EXP, GL_EXP2};
    Random random(cell);
    if (cell < 3) {
      glEnable(GL_FOG);
      glFogi(GL_FOG_MODE, kModes[cell]);
      glFogf(GL_FOG_DENSITY, 0.3F);
      glFogf(GL_FOG_START, 2);
      glFogf(GL_FOG_END, 4.5F);
      glFogfv(GL_FOG_COLOR, Vector{0.9F, 0.1F, 0.5F, 0}.data());
      return slanted_square(1);
    }
    glEnable(GL_DEPTH_TEST);
    if (cell < 6) {
      for (int plane = 0; plane < 2 * cell - 4; ++plane) {
        const Vector sides = random.vector(-1, 1);
        glRotatef(20, 0, 1, 1);
        glClipPlane(GL_CLIP_PLANE0 + plane,
                    std::array<double, 4>{sides[0], sides[1], sides[2], 0.5}.data());
        glEnable(GL_CLIP_PLANE0 + plane);
      }
      if (cell == 4) glShadeModel(GL_FLAT);
      return scatter(GL_TRIANGLES, 30, 1.6F, random);
    }
    glDepthRange(0.2, 0.7);
    slanted_square(1);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(cell == 6 ? -1 : 1, cell == 8 ? -1e6F : 0);
    glShadeModel(GL_FLAT);
    slanted_square(1);
  });
}

// Each cell has one sound triangle, and others that nothing can be made of.
void broken_input() {
  sheet(4, 2, [](int cell) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr Vector kThirds[]{{kNan, 0, 0, 1},
                               {0, 1, 0, kNan},
                               {0, 0, kNan, 1},
                               {0, 0, 0, 0},
                               {kInfinity, kInfinity, kInfinity, 1},
                               {0.5F, -0.5F, 0, 1},
                               {0, -0.5F, 0, 1},
                               {kNan, kNan, kNan, kNan}};
    Random random(cell);
    scatter(GL_TRIANGLES, 5, 1, random);
    glBegin(GL_TRIANGLES);
    glVertex2f(-0.5F, -0.5F);
    glVertex2f(0.5F, -0.5F);
    glVertex4fv(kThirds[cell].data());
    glEnd();
    for (GLenum mode = GL_LINES; mode <= GL_POLYGON; ++mode) scatter(mode, cell % 2, 1, random);
  });
}

// Seeded meshes that reach beyond the frame, each of which adds 1 to every pixel's red.
void seams() {
  constexpr int kMeshes = 12, kCells = 14;
  std::array<GLint, 4> frame{};
  glGetIntegerv(GL_VIEWPORT, frame.data());
  clear(0, 0, 0);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glColor4ub(1, 0, 0, 0);
  glEnableClientState(GL_VERTEX_ARRAY);
  for (int mesh = 0; mesh < kMeshes; ++mesh) {
    Random random(mesh);
    std::vector<Vector> corners;
    std::vector<GLushort> indices;
    for (int corner = 0; corner < (kCells + 1) * (kCells + 1); ++corner) {
      const int column = corner % (kCells + 1), row = corner / (kCells + 1);
      Vector at{0, 0, 0, mesh % 2 == 0 ? 1 : random.between(0.2F, 5)};
      for (const int axis : {0, 1}) {
        const float shaken =
            (axis == 0 ? column : row) + random.between(-0.2F, 0.2F) * (mesh % 4 != 0);
        const float place = shaken * 2.6F / kCells - 1.3F, halves = frame[2 + axis];
        // Corners on pixel centres and borders put many centres exactly on an edge.
        at[axis] = (mesh % 3 == 1 ? place : std::round(place * halves) / halves) * at[3];
      }
      corners.push_back(at);
      if (column == 0 || row == 0) continue;
      const int quad[]{corner, corner - 1, corner - kCells - 2, corner - kCells - 1};
      const int first = random.below(4);
      for (const int step : {0, 1, 2, 0, 3, 2}) indices.push_back(quad[(first + step) % 4]);
    }
    glVertexPointer(4, GL_FLOAT, 0, corners.data());
    glDrawElements(GL_TRIANGLES, indices.size(), GL_UNSIGNED_SHORT, indices.data());
  }
}

// So many dots that their groups overflow a chunk's places, and their vertices the pool.
void many_corners() {
  Random random(3);
  clear(0, 0, 0);
  glShadeModel(GL_FLAT);
  glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
  scatter(GL_TRIANGLES, 9000, 0.98F, random);
}

}  // namespace

const std::map<std::string, Scene>& features() {
  static const std::map<std::string, Scene> all{
      {"topologies", topologies}, {"lines", lines_and_points},    {"lights", lights},
      {"filters", filters},       {"environments", environments}, {"blending", blending},
      {"tests", tests},           {"fog", fog_and_planes},        {"broken", broken_input},
      {"seams", seams},           {"corners", many_corners}};
  return all;
}

}  // namespace paag::scenes
