// Texture objects, their images, and how they are applied.
#include <bit>

#include "runtime/opengl/canvas.h"
#include "runtime/opengl/context.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

using render::kAlphaMask;
using Colours = std::vector<uint32_t>;

void check_target(GLenum target) {
  if (target == GL_TEXTURE_1D || target == GL_PROXY_TEXTURE_1D) throw left_out("1-D textures");
  one_of(target, {GL_TEXTURE_2D});
}

Texture& texture_of(Context& gl, GLenum target) {
  check_target(target);
  return gl.bound_texture();
}

TextureLevel& level_of(Texture& texture, GLint level) {
  return texture.levels[within(level, 0, render::kMostLevels - 1, "the level")];
}

GLenum base_of(GLenum format) {
  struct Range {
    GLenum first, last, base;
  };
  static constexpr Range kSized[]{
      {1, 1, GL_LUMINANCE},
      {2, 2, GL_LUMINANCE_ALPHA},
      {3, 3, GL_RGB},
      {4, 4, GL_RGBA},
      {GL_ALPHA4, GL_ALPHA16, GL_ALPHA},
      {GL_LUMINANCE4, GL_LUMINANCE16, GL_LUMINANCE},
      {GL_LUMINANCE4_ALPHA4, GL_LUMINANCE16_ALPHA16, GL_LUMINANCE_ALPHA},
      {GL_INTENSITY, GL_INTENSITY16, GL_INTENSITY},
      {GL_R3_G3_B2, GL_R3_G3_B2, GL_RGB},
      {GL_RGB4, GL_RGB16, GL_RGB},
      {GL_RGBA2, GL_RGBA16, GL_RGBA}};
  for (const Range& range : kSized) {
    if (format >= range.first && format <= range.last) return range.base;
  }
  if (format >= GL_ALPHA && format <= GL_LUMINANCE_ALPHA) return format;
  throw GlError{GL_INVALID_VALUE, "the internal format is not one of OpenGL 1.1"};
}

void check_size(GLsizei width, GLsizei height) {
  within(width, 0, render::kLargestSide, "the width");
  within(height, 0, render::kLargestSide, "the height");
}

TextureLevel describe(GLenum internal_format, GLsizei width, GLsizei height, GLint border) {
  if (within(border, 0, 1, "the border") != 0) throw left_out("textures with borders");
  not_negative(std::min(width, height), "the size");
  return {width, height, internal_format, base_of(internal_format), nullptr};
}

std::shared_ptr<DeviceBuffer> allocate_texels(const TextureLevel& level) {
  return std::make_shared<DeviceBuffer>(Renderer::instance().session().allocate(
      level.width * level.height * sizeof(uint32_t), "the texture"));
}

// `box` is x, y, width and height.
void replace(TextureLevel& level, ivec4 box, const Colours& colours) {
  if (level.texels == nullptr) throw GlError{GL_INVALID_OPERATION, "the level has no image yet"};
  if (box.x < 0 || box.y < 0 || box.z > level.width - box.x || box.w > level.height - box.y) {
    throw GlError{GL_INVALID_VALUE, "the rectangle is not within the image"};
  }
  if (level.texels.use_count() > 1) {
    const auto drawn_with = std::exchange(level.texels, allocate_texels(level));
    std::copy_n(drawn_with->data(), drawn_with->size(), level.texels->data());
  }
  for (size_t i = 0; i < colours.size(); ++i) {
    level.texels->data<uint32_t>()[(box.y + i / box.z) * level.width + box.x + i % box.z] =
        to_texel(level.base_format, colours[i]);
  }
}

void define(TextureLevel& level, TextureLevel made, const Colours& colours) {
  made.texels = allocate_texels(made);
  replace(made, {0, 0, made.width, made.height}, colours);
  level = std::move(made);
}

Colours unpack(const Context& gl, GLsizei width, GLsizei height, GLenum format, GLenum type,
               const void* pixels) {
  check_size(width, height);
  const PixelLayout layout(gl.client.unpack, width, format, type);
  return pixels == nullptr ? Colours(width * height) : layout.read_colours(pixels, height);
}

Colours copy_from_frame(Context& gl, ivec4 box) {
  check_size(box.z, box.w);
  Colours colours(box.z * box.w);
  read_pixels(gl, box, PixelStore{}, GL_RGBA, GL_UNSIGNED_BYTE, colours.data());
  return colours;
}

GLenum as_enum(vec4 value) { return convert<GLenum>(value.x, false); }

void set_parameter(GLenum target, GLenum name, vec4 value) {
  command(
      [=](Context& gl) {
        TextureParameters& parameters = texture_of(gl, target).parameters;
        const GLenum choice = as_enum(value);
        if (name == GL_TEXTURE_BORDER_COLOR) {
          parameters.border = glm::clamp(value, 0.0F, 1.0F);
        } else if (name == GL_TEXTURE_PRIORITY) {
          parameters.priority = glm::clamp(value.x, 0.0F, 1.0F);
        } else if (name == GL_TEXTURE_WRAP_S || name == GL_TEXTURE_WRAP_T) {
          (name == GL_TEXTURE_WRAP_S ? parameters.wrap_s : parameters.wrap_t) =
              one_of(choice, {GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
        } else if (name == GL_TEXTURE_MIN_FILTER) {
          const bool mipmapped =
              choice >= GL_NEAREST_MIPMAP_NEAREST && choice <= GL_LINEAR_MIPMAP_LINEAR;
          parameters.minify = mipmapped ? choice : one_of(choice, {GL_NEAREST, GL_LINEAR});
        } else {
          one_of(name, {GL_TEXTURE_MAG_FILTER});
          parameters.magnify = one_of(choice, {GL_NEAREST, GL_LINEAR});
        }
      },
      "glTexParameter");
}

Answer parameter(Context& gl, GLenum target, GLenum name) {
  const TextureParameters& parameters = texture_of(gl, target).parameters;
  if (name == GL_TEXTURE_BORDER_COLOR) return Answer::colour(parameters.border);
  if (name == GL_TEXTURE_PRIORITY) return {&parameters.priority, 1, true};
  if (name == GL_TEXTURE_RESIDENT) return {GL_TRUE};
  const std::array choices{parameters.magnify, parameters.minify, parameters.wrap_s,
                           parameters.wrap_t};
  enum_between(name, GL_TEXTURE_MAG_FILTER, GL_TEXTURE_WRAP_T);
  return Answer::of(choices[name - GL_TEXTURE_MAG_FILTER]);
}

Answer level_parameter(Context& gl, GLenum target, GLint number, GLenum name) {
  const TextureLevel& level =
      level_of(target == GL_PROXY_TEXTURE_2D ? gl.proxy_texture : texture_of(gl, target), number);
  if (name == GL_TEXTURE_WIDTH) return Answer::of(level.width);
  if (name == GL_TEXTURE_HEIGHT) return Answer::of(level.height);
  if (name == GL_TEXTURE_INTERNAL_FORMAT) return Answer::of(level.internal_format);
  if (name == GL_TEXTURE_BORDER) return {0};
  enum_between(name, GL_TEXTURE_RED_SIZE, GL_TEXTURE_INTENSITY_SIZE);
  const GLenum base = level.base_format;
  const bool has = name == GL_TEXTURE_INTENSITY_SIZE ? base == GL_INTENSITY
                   : name == GL_TEXTURE_LUMINANCE_SIZE
                       ? base == GL_LUMINANCE || base == GL_LUMINANCE_ALPHA
                   : name == GL_TEXTURE_ALPHA_SIZE
                       ? base == GL_ALPHA || base == GL_LUMINANCE_ALPHA || base == GL_RGBA
                       : base == GL_RGB || base == GL_RGBA;
  return Answer::of(has && level.width != 0 ? 8 : 0);
}

GLenum environment_name(GLenum target, GLenum name) {
  one_of(target, {GL_TEXTURE_ENV});
  return one_of(name, {GL_TEXTURE_ENV_MODE, GL_TEXTURE_ENV_COLOR});
}

void set_environment(GLenum target, GLenum name, vec4 value) {
  command(
      [=](Context& gl) {
        Texturing& texturing = gl.state.texturing;
        if (environment_name(target, name) == GL_TEXTURE_ENV_COLOR) {
          texturing.environment_colour = glm::clamp(value, 0.0F, 1.0F);
        } else {
          texturing.environment =
              one_of(as_enum(value), {GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND});
        }
      },
      "glTexEnv");
}

Answer environment(Context& gl, GLenum target, GLenum name) {
  return environment_name(target, name) == GL_TEXTURE_ENV_COLOR
             ? Answer::colour(gl.state.texturing.environment_colour)
             : Answer::of(gl.state.texturing.environment);
}

Generation& generation_of(Context& gl, GLenum part, GLenum name) {
  enum_between(name, GL_TEXTURE_GEN_MODE, GL_EYE_PLANE);
  return gl.state.texturing.generation[enum_between(part, GL_S, GL_Q) - GL_S];
}

void set_generation(GLenum part, GLenum name, vec4 value) {
  command(
      [=](Context& gl) {
        Generation& generation = generation_of(gl, part, name);
        if (name == GL_OBJECT_PLANE) generation.object_plane = value;
        if (name == GL_EYE_PLANE)
          generation.eye_plane = value * glm::inverse(gl.matrices.modelview.top());
        if (name != GL_TEXTURE_GEN_MODE) return;
        generation.mode = enum_between(as_enum(value), GL_EYE_LINEAR,
                                       part <= GL_T ? GL_SPHERE_MAP : GL_OBJECT_LINEAR);
      },
      "glTexGen");
}

Answer generation(Context& gl, GLenum part, GLenum name) {
  const Generation& found = generation_of(gl, part, name);
  if (name == GL_TEXTURE_GEN_MODE) return Answer::of(found.mode);
  return {&(name == GL_EYE_PLANE ? found.eye_plane : found.object_plane).x, 4};
}

bool is_texture_colour(GLenum name) {
  return name == GL_TEXTURE_BORDER_COLOR || name == GL_TEXTURE_ENV_COLOR;
}
bool is_vector(GLenum name) {
  return is_texture_colour(name) || name == GL_OBJECT_PLANE || name == GL_EYE_PLANE;
}

}  // namespace

uint32_t to_texel(GLenum base_format, uint32_t colour) {
  const uint32_t grey = (colour & UINT8_MAX) * 0x01010101;
  switch (base_format) {
    case GL_ALPHA:
      return colour | ~kAlphaMask;
    case GL_LUMINANCE:
      return grey | kAlphaMask;
    case GL_LUMINANCE_ALPHA:
      return (grey & ~kAlphaMask) | (colour & kAlphaMask);
    case GL_INTENSITY:
      return grey;
    case GL_RGB:
      return colour | kAlphaMask;
    default:
      return colour;
  }
}

int Texture::usable_levels() const {
  const TextureLevel& base = levels[0];
  if (base.width == 0 || base.height == 0) return 0;
  if (parameters.minify == GL_NEAREST || parameters.minify == GL_LINEAR) return 1;
  const int count = std::bit_width<unsigned>(std::max(base.width, base.height));
  for (int i = 1; i < count; ++i) {
    if (levels[i].width != std::max(base.width >> i, 1) ||
        levels[i].height != std::max(base.height >> i, 1) ||
        levels[i].internal_format != base.internal_format) {
      return 0;
    }
  }
  return count;
}

extern "C" {

void glGenTextures(GLsizei n, GLuint* textures) {
  at_once([=](Context& gl) {
    const GLuint first = free_names(gl.shared->textures, not_negative(n, "the count"));
    for (GLsizei i = 0; i < n; ++i) gl.shared->textures[textures[i] = first + i];
  });
}

void glDeleteTextures(GLsizei n, const GLuint* textures) {
  at_once([=](Context& gl) {
    for (const GLuint name : std::span(textures, not_negative(n, "the count"))) {
      gl.shared->textures.erase(name);
      if (gl.state.texturing.bound == name) gl.state.texturing.bound = 0;
    }
  });
}

void glBindTexture(GLenum target, GLuint texture) {
  command([=](Context& gl) {
    check_target(target);
    gl.state.texturing.bound = texture;
    gl.bound_texture().was_bound = true;
  });
}

GLboolean glIsTexture(GLuint texture) {
  GLboolean result = GL_FALSE;
  at_once([&](Context& gl) {
    const auto found = gl.shared->textures.find(texture);
    result = found != gl.shared->textures.end() && found->second.was_bound;
  });
  return result;
}

// All textures lie in the one memory.
GLboolean glAreTexturesResident(GLsizei /*n*/, const GLuint* /*textures*/,
                                GLboolean* /*residences*/) {
  return GL_TRUE;
}

void glPrioritizeTextures(GLsizei n, const GLuint* textures, const GLclampf* priorities) {
  for (GLsizei i = 0; i < n; ++i) {
    command([name = textures[i], priority = priorities[i]](Context& gl) {
      const auto found = gl.shared->textures.find(name);
      if (found == gl.shared->textures.end()) return;
      found->second.parameters.priority = glm::clamp(priority, 0.0F, 1.0F);
    });
  }
}

void glTexImage2D(GLenum target, GLint level, GLint internalFormat, GLsizei width, GLsizei height,
                  GLint border, GLenum format, GLenum type, const GLvoid* pixels) {
  if (target == GL_PROXY_TEXTURE_2D) {
    return at_once([=](Context& gl) {
      TextureLevel& proxy = level_of(gl.proxy_texture, level);
      proxy = describe(internalFormat, width, height, border);
      if (std::max(width, height) > render::kLargestSide >> level) proxy = {0, 0, 0, 0, nullptr};
    });
  }
  prepared_command([=](Context& now) -> Action {
    return [=, colours = unpack(now, width, height, format, type, pixels)](Context& gl) {
      define(level_of(texture_of(gl, target), level),
             describe(internalFormat, width, height, border), colours);
    };
  });
}

void glTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLsizei width,
                     GLsizei height, GLenum format, GLenum type, const GLvoid* pixels) {
  prepared_command([=](Context& now) -> Action {
    return [=, colours = unpack(now, width, height, format, type, pixels)](Context& gl) {
      replace(level_of(texture_of(gl, target), level), {xoffset, yoffset, width, height}, colours);
    };
  });
}

void glCopyTexImage2D(GLenum target, GLint level, GLenum internalformat, GLint x, GLint y,
                      GLsizei width, GLsizei height, GLint border) {
  command([=](Context& gl) {
    define(level_of(texture_of(gl, target), level), describe(internalformat, width, height, border),
           copy_from_frame(gl, {x, y, width, height}));
  });
}

void glCopyTexSubImage2D(GLenum target, GLint level, GLint xoffset, GLint yoffset, GLint x, GLint y,
                         GLsizei width, GLsizei height) {
  command([=](Context& gl) {
    replace(level_of(texture_of(gl, target), level), {xoffset, yoffset, width, height},
            copy_from_frame(gl, {x, y, width, height}));
  });
}

void glGetTexImage(GLenum target, GLint level, GLenum format, GLenum type, GLvoid* pixels) {
  at_once([=](Context& gl) {
    const TextureLevel& image = level_of(texture_of(gl, target), level);
    if (format == GL_DEPTH_COMPONENT || format == GL_STENCIL_INDEX) throw bad_enum(format);
    const PixelLayout layout(gl.client.pack, image.width, format, type);
    // A grey image comes back as red alone.
    const GLenum base = image.base_format;
    const uint32_t kept =
        base == GL_RGB || base == GL_RGBA ? ~0U : kAlphaMask | (base == GL_ALPHA ? 0 : UINT8_MAX);
    for (int y = 0; y < image.height && image.width != 0; ++y) {
      const uint32_t* first = image.texels->data<uint32_t>() + y * image.width;
      Colours row(first, first + image.width);
      for (uint32_t& colour : row)
        colour = (colour & kept) | (base == GL_INTENSITY ? kAlphaMask : 0);
      layout.write_colours(pixels, 0, y, row);
    }
  });
}

// Such as glTexEnvf, glTexEnvfv and glGetTexEnvfv.
#define PAAG_TEXTURE_STATE(name, suffix, T, get)                                        \
  void gl##name##suffix(GLenum target, GLenum pname, T value) {                         \
    set_##get(target, is_vector(pname) ? GL_NONE : pname, vec4(value));                 \
  }                                                                                     \
  void gl##name##suffix##v(GLenum target, GLenum pname, const T* values) {              \
    set_##get(target, pname,                                                            \
              read_vector(values, is_vector(pname) ? 4 : 1, is_texture_colour(pname))); \
  }                                                                                     \
  void glGet##name##suffix##v(GLenum target, GLenum pname, T values[]) {                \
    query(values, [=](Context& gl) { return (get)(gl, target, pname); });               \
  }

PAAG_TEXTURE_STATE(TexParameter, f, GLfloat, parameter)
PAAG_TEXTURE_STATE(TexParameter, i, GLint, parameter)
PAAG_TEXTURE_STATE(TexEnv, f, GLfloat, environment)
PAAG_TEXTURE_STATE(TexEnv, i, GLint, environment)
PAAG_TEXTURE_STATE(TexGen, f, GLfloat, generation)
PAAG_TEXTURE_STATE(TexGen, i, GLint, generation)
PAAG_TEXTURE_STATE(TexGen, d, GLdouble, generation)

void glGetTexLevelParameterfv(GLenum target, GLint level, GLenum pname, GLfloat* params) {
  query(params, [=](Context& gl) { return level_parameter(gl, target, level, pname); });
}

void glGetTexLevelParameteriv(GLenum target, GLint level, GLenum pname, GLint* params) {
  query(params, [=](Context& gl) { return level_parameter(gl, target, level, pname); });
}

}  // extern "C"
}  // namespace paag::gl
