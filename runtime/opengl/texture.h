// A texture object. Its images lie in device memory, as colour words.
#pragma once

#include <memory>

#include "runtime/opengl/state.h"

namespace paag {
class DeviceBuffer;
}

namespace paag::gl {

struct TextureLevel {
  GLsizei width = 0, height = 0;
  GLenum internal_format = 1;
  GLenum base_format = GL_LUMINANCE;
  std::shared_ptr<DeviceBuffer> texels;  // shared with the batches that are yet to be drawn
};

struct TextureParameters {
  GLenum minify = GL_NEAREST_MIPMAP_LINEAR, magnify = GL_LINEAR;
  GLenum wrap_s = GL_REPEAT, wrap_t = GL_REPEAT;
  vec4 border{0};
  float priority = 1;
};

struct Texture {
  std::array<TextureLevel, render::kMostLevels> levels;
  TextureParameters parameters;
  bool was_bound = false;

  // The levels that its filter reads; 0 if it is incomplete.
  int usable_levels() const;
};

// The colour word that a texture of this format keeps for a colour.
uint32_t to_texel(GLenum base_format, uint32_t colour);

}  // namespace paag::gl
