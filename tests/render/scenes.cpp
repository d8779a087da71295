#include "tests/render/scenes.h"

#include <cmath>
#include <numbers>
#include <vector>

#include "tools/paag-render/viewer.h"

namespace paag::scenes {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

std::array<GLint, 4> viewport() {
  std::array<GLint, 4> box{};
  glGetIntegerv(GL_VIEWPORT, box.data());
  return box;
}

void light_from(Vector position) {
  glLightfv(GL_LIGHT0, GL_POSITION, position.data());
  for (const GLenum capability : {GL_LIGHTING, GL_LIGHT0, GL_COLOR_MATERIAL, GL_DEPTH_TEST}) {
    glEnable(capability);
  }
}

// A wheel of this radius with a hole, whose outline goes out and in for each tooth.
void gear(float hole, float radius, float half_width, int teeth) {
  constexpr std::array<float, 4> kProfile{-0.35F, 0.35F, 0.35F, -0.35F};
  const int corners = 4 * teeth;
  const auto outer = [&](int corner) {
    const float reach = radius + kProfile[corner % 4], angle = kTurn * (corner % corners) / corners;
    return std::array{reach * std::cos(angle), reach * std::sin(angle)};
  };
  const auto inner = [&](int corner) {
    const float angle = kTurn * (corner % corners) / corners;
    return std::array{std::cos(angle), std::sin(angle)};
  };
  glShadeModel(GL_FLAT);
  for (const float side : {1.0F, -1.0F}) {
    glNormal3f(0, 0, side);
    glBegin(GL_QUAD_STRIP);
    for (int step = 0; step <= corners; ++step) {
      const int corner = side > 0 ? step : corners - step;
      glVertex3f(hole * inner(corner)[0], hole * inner(corner)[1], side * half_width);
      glVertex3f(outer(corner)[0], outer(corner)[1], side * half_width);
    }
    glEnd();
  }
  glBegin(GL_QUADS);
  for (int corner = 0; corner < corners; ++corner) {
    const auto from = outer(corner), to = outer(corner + 1);
    glNormal3f(to[1] - from[1], from[0] - to[0], 0);
    glVertex3f(from[0], from[1], half_width);
    glVertex3f(from[0], from[1], -half_width);
    glVertex3f(to[0], to[1], -half_width);
    glVertex3f(to[0], to[1], half_width);
  }
  glEnd();
  glShadeModel(GL_SMOOTH);
  glBegin(GL_QUAD_STRIP);
  for (int corner = 0; corner <= corners; ++corner) {
    const auto [x, y] = inner(corner);
    glNormal3f(-x, -y, 0);
    glVertex3f(hole * x, hole * y, -half_width);
    glVertex3f(hole * x, hole * y, half_width);
  }
  glEnd();
}

void gears() {
  struct Gear {
    Vector colour;
    float x, y, angle, hole, radius, half_width;
    int teeth;
  };
  constexpr Gear kGears[]{{{0.85F, 0.3F, 0.1F, 1}, -2.4F, -1.8F, 2, 1.2F, 3.9F, 0.5F, 22},
                          {{0.2F, 0.7F, 0.3F, 1}, 3.6F, -1.8F, 14, 0.6F, 2, 0.9F, 11},
                          {{0.25F, 0.35F, 0.95F, 1}, -2.4F, 4.2F, 7, 1.1F, 2, 0.3F, 11}};
  const GLuint lists = glGenLists(std::size(kGears));
  for (GLuint list = lists; const Gear& one : kGears) {
    glNewList(list++, GL_COMPILE);
    glColor4fv(one.colour.data());
    gear(one.hole, one.radius, one.half_width, one.teeth);
    glEndList();
  }
  clear(0, 0, 0);
  perspective(0.2, 5, 60);
  light_from({4, 6, 10, 0});
  glEnable(GL_CULL_FACE);
  glEnable(GL_NORMALIZE);
  glTranslatef(0.5F, 0, -36);
  glRotatef(22, 1, 0, 0);
  glRotatef(28, 0, 1, 0);
  for (GLuint list = lists; const Gear& one : kGears) {
    glPushMatrix();
    glTranslatef(one.x, one.y, 0);
    glRotatef(one.angle, 0, 0, 1);
    glCallList(list++);
    glPopMatrix();
  }
}

// As paag-render draws it.
void show(const char* file, View view) {
  view.width = viewport()[2];
  view.height = viewport()[3];
  const Model model = read_model(file);
  Viewer(model).draw(view);
}

void bunny() { show("/usr/share/glmark2/models/bunny.obj", {}); }

void spider() {
  show("/usr/share/assimp/models/OBJ/spider.obj", {.camera = {-35, 35}, .zoom = 1.3F});
}

void level_square(float reach, float height, float repeats) {
  glBegin(GL_QUADS);
  for (const auto& [x, z] : {std::pair{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}) {
    glTexCoord2f(x * repeats, z * repeats);
    glVertex3f(x * reach, height, z * reach);
  }
  glEnd();
}

// The eye is over a textured floor and among rings, all of which pass through the near plane.
void near_plane() {
  constexpr Vector kHaze{0.6F, 0.7F, 0.8F, 1};
  clear(kHaze[0], kHaze[1], kHaze[2]);
  perspective(0.5, 1, 40);
  glFogfv(GL_FOG_COLOR, kHaze.data());
  glFogf(GL_FOG_DENSITY, 0.04F);
  glEnable(GL_FOG);
  glRotatef(6, 0.3F, 0.2F, 1);
  light_from({0.3F, 1, 0.6F, 0});
  for (int ring = 0; ring < 6; ++ring) {
    glPushMatrix();
    glTranslatef(0.3F - 0.9F * ring, 0.15F * ring, -1.5F - 2.2F * ring);
    glRotatef(50 - 15 * ring, 0.2F, 1, 0);
    glColor3f(0.9F, 0.3F + 0.1F * ring, 0.2F);
    torus(0.55F, 0.2F, 32, 16);
    glPopMatrix();
  }
  glDisable(GL_LIGHTING);
  glEnable(GL_TEXTURE_2D);
  upload_mipmaps(pattern(128, 128));
  glColor3f(1, 1, 1);
  glTranslatef(0, 0, -20);
  level_square(25, -1.2F, 10);
}

// Discs that fade outwards, in an order that shows.
void layers() {
  constexpr int kDiscs = 24, kSlices = 20;
  Random random(7);
  clear(0.1F, 0.1F, 0.2F);
  glEnable(GL_BLEND);
  for (int disc = 0; disc < kDiscs; ++disc) {
    glBlendFunc(GL_SRC_ALPHA, disc % 6 == 5 ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    const Vector place = random.vector(-0.8F, 0.8F), colour = random.vector(0, 1);
    const float radius = random.between(0.3F, 0.7F);
    glBegin(GL_TRIANGLE_FAN);
    glColor4f(colour[0], colour[1], colour[2], 0.9F);
    glVertex2fv(place.data());
    glColor4f(colour[1], colour[2], colour[3], 0.3F);
    for (int slice = 0; slice <= kSlices; ++slice) {
      const float angle = kTurn * (slice % kSlices) / kSlices;
      glVertex2f(place[0] + 0.75F * radius * std::cos(angle), place[1] + radius * std::sin(angle));
    }
    glEnd();
  }
}

// Level plates cast shadow volumes on a floor and a ring.
void shadows() {
  constexpr Vector kLight{2, 7, 1, 1};
  std::vector<std::vector<Vector>> plates;
  for (const auto& [x, y, z, sides] :
       {Vector{-1, 2.2F, 0, 3}, {1.6F, 1.8F, 1.2F, 4}, {1, 2.8F, -1, 7}}) {
    std::vector<Vector>& plate = plates.emplace_back();
    for (int corner = 0; corner < sides; ++corner) {
      const float angle = kTurn * corner / sides + 0.3F;
      plate.push_back({x + 0.8F * std::sin(angle), y, z + 0.8F * std::cos(angle), 1});
    }
  }
  const auto draw_objects = [&] {
    glNormal3f(0, 1, 0);
    glColor3f(0.8F, 0.8F, 0.7F);
    level_square(4.5F, 0, 0);
    glColor3f(0.3F, 0.5F, 0.9F);
    for (const std::vector<Vector>& plate : plates) {
      glVertexPointer(4, GL_FLOAT, 0, plate.data());
      glDrawArrays(GL_POLYGON, 0, plate.size());
    }
    glPushMatrix();
    glTranslatef(-0.4F, 0.45F, 0);
    glRotatef(90, 1, 0, 0);
    glColor3f(0.9F, 0.4F, 0.2F);
    torus(1.6F, 0.4F, 48, 16);
    glPopMatrix();
  };
  const auto draw_volumes = [&] {
    for (const std::vector<Vector>& plate : plates) {
      glBegin(GL_QUAD_STRIP);
      for (size_t corner = 0; corner <= plate.size(); ++corner) {
        const Vector& at = plate[corner % plate.size()];
        glVertex4fv(at.data());
        glVertex3f(2 * at[0] - kLight[0], 2 * at[1] - kLight[1], 2 * at[2] - kLight[2]);
      }
      glEnd();
    }
  };

  clear(0.05F, 0.05F, 0.1F);
  perspective(0.35, 2, 40);
  glTranslatef(0, -0.6F, -11);
  glRotatef(32, 1, 0, 0);
  glRotatef(-20, 0, 1, 0);
  light_from(kLight);
  glEnableClientState(GL_VERTEX_ARRAY);
  glDisable(GL_LIGHT0);
  draw_objects();

  glEnable(GL_STENCIL_TEST);
  glPushAttrib(GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
  glDepthMask(GL_FALSE);
  glEnable(GL_CULL_FACE);
  for (const GLenum culled : {GL_BACK, GL_FRONT}) {
    glCullFace(culled);
    glStencilOp(GL_KEEP, GL_KEEP, culled == GL_BACK ? GL_INCR : GL_DECR);
    draw_volumes();
  }
  glPopAttrib();

  glEnable(GL_LIGHT0);
  glDepthFunc(GL_EQUAL);
  glStencilFunc(GL_EQUAL, 0, ~0U);
  glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
  draw_objects();
}

}  // namespace

void perspective(double slope, double near, double far) {
  const double top = near * slope, right = top * viewport()[2] / viewport()[3];
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-right, right, -top, top, near, far);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
}

void clear(float red, float green, float blue, float alpha) {
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void torus(float radius, float thickness, int rings, int sides) {
  for (int ring = 0; ring < rings; ++ring) {
    glBegin(GL_TRIANGLE_STRIP);
    for (int side = 0; side <= sides; ++side) {
      for (const int around : {ring, ring + 1}) {
        const float u = kTurn * (around % rings) / rings, v = kTurn * (side % sides) / sides;
        const float reach = radius + thickness * std::cos(v);
        glTexCoord2f(3.0F * around / rings, static_cast<float>(side) / sides);
        glNormal3f(std::cos(u) * std::cos(v), std::sin(u) * std::cos(v), std::sin(v));
        glVertex3f(reach * std::cos(u), reach * std::sin(u), thickness * std::sin(v));
      }
    }
    glEnd();
  }
}

Image pattern(uint32_t width, uint32_t height) {
  Image image{width, height, 4, {}};
  for (uint32_t y = 0; y < height; ++y) {
    for (uint32_t x = 0; x < width; ++x) {
      const float u = kTurn * x / width, v = kTurn * y / height;
      const bool check = (x * 4 / width + y * 4 / height) % 2 == 0;
      for (const float part : {check ? 0.9F : 0.35F, 0.55F + 0.3F * std::sin(3 * u + v),
                               0.5F + 0.4F * std::cos(2 * v), 0.6F + 0.4F * std::sin(u)}) {
        image.samples.push_back(static_cast<char>(std::lround(255 * part)));
      }
    }
  }
  return image;
}

const std::map<std::string, Scene>& pictures() {
  static const std::map<std::string, Scene> all{{"gears", gears},   {"spider", spider},
                                                {"bunny", bunny},   {"near", near_plane},
                                                {"layers", layers}, {"shadows", shadows}};
  return all;
}

}  // namespace paag::scenes
