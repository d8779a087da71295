// Draws a model with OpenGL 1.1, into the current context.
#pragma once

#include "tools/paag-render/model.h"

namespace paag {

// Degrees to the right, and up.
struct Bearing {
  float azimuth, elevation;
};

struct View {
  int width = 640, height = 480;
  Bearing camera{20, 15};  // from the model's +z, with +y up
  Bearing light{-30, 40};  // from the camera
  float zoom = 1;          // at 1 the model's bounding sphere just fits
  float field_of_view = 35;
  bool culled = false;
  Model::Colour background{0.12F, 0.14F, 0.18F, 1};
};

class Viewer {
 public:
  // Hands the model's textures to the context. The model must outlive this.
  explicit Viewer(const Model& model);

  void draw(const View& view) const;

 private:
  void draw(const Model::Part& part) const;

  const Model& model_;
  std::vector<unsigned> textures_;
};

// Gives the bound texture this image and its mipmaps. The first row is the top.
void upload_mipmaps(Image image);

}  // namespace paag
