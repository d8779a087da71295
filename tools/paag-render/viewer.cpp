#include "tools/paag-render/viewer.h"

#include <GL/gl.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace paag {
namespace {

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

Image halved(const Image& image) {
  Image half{std::max(image.width / 2, 1U), std::max(image.height / 2, 1U), image.channels, {}};
  for (uint32_t y = 0; y < half.height; ++y) {
    for (uint32_t x = 0; x < half.width * half.channels; ++x) {
      uint32_t sum = 2;
      for (uint32_t corner = 0; corner < 4; ++corner) {
        const size_t row = std::min(2 * y + corner / 2, image.height - 1);
        const size_t column = std::min(x / half.channels * 2 + corner % 2, image.width - 1);
        sum += static_cast<uint8_t>(
            image.samples[(row * image.width + column) * image.channels + x % half.channels]);
      }
      half.samples.push_back(static_cast<char>(sum / 4));
    }
  }
  return half;
}

void set(GLenum capability, bool on) { (on ? glEnable : glDisable)(capability); }
void set_array(GLenum array, bool on) { (on ? glEnableClientState : glDisableClientState)(array); }

void place_camera(const View& view) {
  const double aspect = static_cast<double>(view.width) / view.height;
  const double slope = std::tan(radians(view.field_of_view / 2));
  const double distance = 1 / std::sin(std::atan(slope * std::min(aspect, 1.0))) / view.zoom;
  const double far = distance + 1.01;
  const double near = std::max(distance - 1.01, far / 1000);
  glViewport(0, 0, view.width, view.height);
  glMatrixMode(GL_PROJECTION);
  glLoadIdentity();
  glFrustum(-near * slope * aspect, near * slope * aspect, -near * slope, near * slope, near, far);
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();

  const double across = radians(view.light.azimuth), up = radians(view.light.elevation);
  const std::array<float, 4> towards_light{static_cast<float>(std::sin(across) * std::cos(up)),
                                           static_cast<float>(std::sin(up)),
                                           static_cast<float>(std::cos(across) * std::cos(up)), 0};
  glLightfv(GL_LIGHT0, GL_POSITION, towards_light.data());
  glTranslated(0, 0, -distance);
  glRotatef(view.camera.elevation, 1, 0, 0);
  glRotatef(-view.camera.azimuth, 0, 1, 0);
}

}  // namespace

void upload_mipmaps(Image image) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  while (std::max<GLint>(image.width, image.height) > largest) image = halved(image);
  const size_t row_bytes = image.width * image.channels;
  for (size_t y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.samples[y * row_bytes], &image.samples[(y + 1) * row_bytes],
                     &image.samples[(image.height - 1 - y) * row_bytes]);
  }

  constexpr std::array<GLenum, 4> kFormats{GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_RGB, GL_RGBA};
  const GLenum format = kFormats.at(image.channels - 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  for (int level = 0;; ++level, image = halved(image)) {
    glTexImage2D(GL_TEXTURE_2D, level, format, image.width, image.height, 0, format,
                 GL_UNSIGNED_BYTE, image.samples.data());
    if (image.width * image.height == 1) break;
  }
}

Viewer::Viewer(const Model& model) : model_(model), textures_(model.textures.size()) {
  glGenTextures(textures_.size(), textures_.data());
  for (size_t i = 0; i < textures_.size(); ++i) {
    glBindTexture(GL_TEXTURE_2D, textures_[i]);
    upload_mipmaps(model.textures[i]);
  }
}

void Viewer::draw(const Model::Part& part) const {
  constexpr std::array<GLint, 3> kWraps{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
  constexpr std::array<GLenum, 3> kModes{GL_POINTS, GL_LINES, GL_TRIANGLES};
  const Model::Material& material = part.material;
  set(GL_LIGHTING, !part.normals.empty());
  glColor4fv(material.diffuse.data());
  glMaterialfv(GL_FRONT, GL_SPECULAR, material.specular.data());
  glMaterialf(GL_FRONT, GL_SHININESS,
              material.shininess > 0 ? std::min(material.shininess, 128.0F) : 0);
  set(GL_BLEND, material.blended);
  set(GL_ALPHA_TEST, material.alpha_cutoff.has_value());
  glAlphaFunc(GL_GEQUAL, material.alpha_cutoff.value_or(0));
  set(GL_TEXTURE_2D, material.texture.has_value());
  if (material.texture) {
    glBindTexture(GL_TEXTURE_2D, textures_[*material.texture]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S,
                    kWraps[static_cast<size_t>(material.wrap[0])]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T,
                    kWraps[static_cast<size_t>(material.wrap[1])]);
  }

  set_array(GL_NORMAL_ARRAY, !part.normals.empty());
  set_array(GL_COLOR_ARRAY, !part.colours.empty());
  set_array(GL_TEXTURE_COORD_ARRAY, !part.coordinates.empty());
  glVertexPointer(3, GL_FLOAT, 0, part.positions.data());
  glNormalPointer(GL_FLOAT, 0, part.normals.data());
  glColorPointer(4, GL_FLOAT, 0, part.colours.data());
  glTexCoordPointer(2, GL_FLOAT, 0, part.coordinates.data());
  glDrawElements(kModes.at(part.corners - 1), part.indices.size(), GL_UNSIGNED_INT,
                 part.indices.data());
}

void Viewer::draw(const View& view) const {
  constexpr Model::Colour kAmbient{0.3F, 0.3F, 0.3F, 1};
  const auto& [red, green, blue, alpha] = view.background;
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  place_camera(view);
  for (const GLenum capability : {GL_DEPTH_TEST, GL_LIGHT0, GL_COLOR_MATERIAL})
    glEnable(capability);
  set(GL_CULL_FACE, view.culled);
  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, kAmbient.data());
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  glEnableClientState(GL_VERTEX_ARRAY);
  for (const bool blended : {false, true}) {
    for (const Model::Part& part : model_.parts) {
      if (part.material.blended == blended) draw(part);
    }
  }
}

}  // namespace paag
