// Contexts that draw into a program's own memory, behind OSMesa's entry points.
#include <GL/osmesa.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <cstring>

#include "runtime/opengl/canvas.h"
#include "runtime/opengl/context.h"

namespace paag::gl {
namespace {

// For each byte of the program's pixel, which of a colour word's it is.
std::vector<int> byte_order(GLenum format) {
  switch (format) {
    case OSMESA_RGBA:
      return {0, 1, 2, 3};
    case OSMESA_BGRA:
      return {2, 1, 0, 3};
    case OSMESA_ARGB:
      return {3, 0, 1, 2};
    case OSMESA_RGB:
      return {0, 1, 2};
    case OSMESA_BGR:
      return {2, 1, 0};
    default:
      throw left_out("formats other than OSMESA_RGBA, BGRA, ARGB, RGB and BGR");
  }
}

Dl_info library_of(const void* address) {
  Dl_info info{};
  dladdr(address, &info);
  return info;
}

void check_link_order() {
  static const void* const found = dlsym(dlopen(nullptr, RTLD_LAZY), "glClear");
  const char* file = found == nullptr ? "" : library_of(found).dli_fname;
  for (const char* other : {"libGL.", "libOpenGL.", "libOSMesa."}) {
    if (std::strstr(file, other) == nullptr) continue;
    say_once(
        "OSMesaMakeCurrent",
        fmt::format("{} takes this program's OpenGL calls; link with -lpaag-gl before it", file));
  }
}

}  // namespace
}  // namespace paag::gl

struct osmesa_context final : paag::gl::Context {
  void present() override {
    canvas->flush();
    const size_t row_bytes = order.size() * (row_length != 0 ? row_length : frame.width);
    for (int y = 0; y < frame.height; ++y) {
      const uint32_t* colours = canvas->colours(y);
      uint8_t* to = buffer + (y_up ? y : frame.height - 1 - y) * row_bytes;
      for (int x = 0; x < frame.width; ++x) {
        for (const int byte : order) *to++ = colours[x] >> 8 * byte;
      }
    }
  }

  GLenum format = OSMESA_RGBA;
  std::vector<int> order;
  paag::gl::FrameFormat frame;
  uint8_t* buffer = nullptr;
  GLint row_length = 0;
  bool y_up = true;
  std::vector<uint8_t> depths;  // as OSMesaGetDepthBuffer last gave them
};

namespace paag::gl {
namespace {

osmesa_context& as_osmesa(Context& context) { return static_cast<osmesa_context&>(context); }

}  // namespace

extern "C" {

OSMesaContext OSMesaCreateContextExt(GLenum format, GLint depthBits, GLint stencilBits,
                                     GLint accumBits, OSMesaContext sharelist) {
  auto context = std::make_unique<osmesa_context>();
  const bool made = guarded(
      [&] {
        Renderer::instance();
        if (accumBits > 0) throw left_out("the accumulation buffer");
        context->format = format;
        context->order = byte_order(format);
        context->frame.alpha_bits = context->order.size() == 4 ? 8 : 0;
        context->frame.depth_bits = depthBits > 16 ? 24 : depthBits > 0 ? 16 : 0;
        context->frame.stencil_bits = stencilBits > 0 ? 8 : 0;
        if (sharelist != nullptr) context->shared = sharelist->shared;
      },
      "OSMesaCreateContext");
  return made ? context.release() : nullptr;
}

OSMesaContext OSMesaCreateContext(GLenum format, OSMesaContext sharelist) {
  return OSMesaCreateContextExt(format, 24, 8, 0, sharelist);
}

OSMesaContext OSMesaCreateContextAttribs(const int* attribList, OSMesaContext sharelist) {
  std::map<int, int> given{{OSMESA_FORMAT, OSMESA_RGBA},
                           {OSMESA_DEPTH_BITS, 0},
                           {OSMESA_STENCIL_BITS, 0},
                           {OSMESA_ACCUM_BITS, 0},
                           {OSMESA_PROFILE, OSMESA_COMPAT_PROFILE},
                           {OSMESA_CONTEXT_MAJOR_VERSION, 1},
                           {OSMESA_CONTEXT_MINOR_VERSION, 0}};
  const bool known = guarded([&] {
    for (const int* pair = attribList; pair != nullptr && *pair != 0; pair += 2) {
      if (!given.contains(pair[0])) throw bad_enum(pair[0]);
      given[pair[0]] = pair[1];
    }
    if (given[OSMESA_PROFILE] != OSMESA_COMPAT_PROFILE ||
        given[OSMESA_CONTEXT_MAJOR_VERSION] != 1 || given[OSMESA_CONTEXT_MINOR_VERSION] > 1) {
      throw left_out("versions after 1.1");
    }
  });
  if (!known) return nullptr;
  return OSMesaCreateContextExt(given[OSMESA_FORMAT], given[OSMESA_DEPTH_BITS],
                                given[OSMESA_STENCIL_BITS], given[OSMESA_ACCUM_BITS], sharelist);
}

void OSMesaDestroyContext(OSMesaContext ctx) {
  guarded([&] {
    if (current_context() == ctx) current_context() = nullptr;
    delete ctx;
  });
}

GLboolean OSMesaMakeCurrent(OSMesaContext ctx, void* buffer, GLenum type, GLsizei width,
                            GLsizei height) {
  return guarded([&] {
    if (ctx == nullptr && buffer == nullptr) {
      current_context() = nullptr;
      return;
    }
    if (ctx == nullptr || buffer == nullptr) {
      throw GlError{GL_INVALID_VALUE, "it needs both a context and a buffer"};
    }
    if (type != GL_UNSIGNED_BYTE) throw left_out("buffers other than of GL_UNSIGNED_BYTE");
    within(width, 1, render::kLargestSide, "the width");
    within(height, 1, render::kLargestSide, "the height");
    check_link_order();

    if (ctx->canvas == nullptr)
      ctx->state.viewport.box = ctx->state.scissor = {0, 0, width, height};
    if (width != ctx->frame.width || height != ctx->frame.height) {
      FrameFormat frame = ctx->frame;
      frame.width = width;
      frame.height = height;
      ctx->canvas = std::make_unique<Canvas>(frame);
      ctx->frame = frame;
    }
    ctx->buffer = static_cast<uint8_t*>(buffer);
    current_context() = ctx;
  });
}

OSMesaContext OSMesaGetCurrentContext() { return static_cast<OSMesaContext>(current_context()); }

void OSMesaPixelStore(GLint pname, GLint value) {
  at_once([=](Context& gl) {
    if (one_of(pname, {OSMESA_ROW_LENGTH, OSMESA_Y_UP}) == OSMESA_Y_UP) {
      as_osmesa(gl).y_up = value != 0;
    } else {
      as_osmesa(gl).row_length = not_negative(value, "the length");
    }
  });
}

void OSMesaGetIntegerv(GLint pname, GLint* value) {
  if (pname == OSMESA_MAX_WIDTH || pname == OSMESA_MAX_HEIGHT) {
    *value = render::kLargestSide;
    return;
  }
  at_once([=](Context& gl) {
    const osmesa_context& context = as_osmesa(gl);
    const std::map<GLint, GLint> values{
        {OSMESA_WIDTH, context.frame.width},     {OSMESA_HEIGHT, context.frame.height},
        {OSMESA_FORMAT, context.format},         {OSMESA_TYPE, GL_UNSIGNED_BYTE},
        {OSMESA_ROW_LENGTH, context.row_length}, {OSMESA_Y_UP, context.y_up}};
    if (!values.contains(pname)) throw bad_enum(pname);
    *value = values.at(pname);
  });
}

GLboolean OSMesaGetColorBuffer(OSMesaContext c, GLint* width, GLint* height, GLint* format,
                               void** buffer) {
  *width = c->frame.width;
  *height = c->frame.height;
  *format = c->buffer != nullptr ? c->format : 0;
  *buffer = c->buffer;
  return c->buffer != nullptr;
}

GLboolean OSMesaGetDepthBuffer(OSMesaContext c, GLint* width, GLint* height, GLint* bytesPerValue,
                               void** buffer) {
  *width = *height = *bytesPerValue = 0;
  *buffer = nullptr;
  if (c->canvas == nullptr || c->frame.depth_bits == 0) return GL_FALSE;
  return guarded([&] {
    c->canvas->flush();
    *width = c->frame.width;
    *height = c->frame.height;
    *bytesPerValue = c->frame.depth_bits > 16 ? 4 : 2;
    c->depths.resize(*width * *height * *bytesPerValue);
    uint8_t* to = c->depths.data();
    for (int y = 0; y < *height; ++y) {
      const uint32_t* words = c->canvas->depths(c->y_up ? y : *height - 1 - y);
      for (int x = 0; x < *width; ++x, to += *bytesPerValue) {
        std::memcpy(to, &words[x], *bytesPerValue);
      }
    }
    *buffer = c->depths.data();
  });
}

OSMESAproc OSMesaGetProcAddress(const char* funcName) {
  static void* const self = dlopen(library_of(reinterpret_cast<void*>(check_link_order)).dli_fname,
                                   RTLD_LAZY | RTLD_NOLOAD);
  const std::string_view name = funcName;
  if (self == nullptr || !(name.starts_with("gl") || name.starts_with("OSMesa"))) return nullptr;
  void* found = dlsym(self, funcName);
  const bool ours =
      found != nullptr && library_of(found).dli_fbase ==
                              library_of(reinterpret_cast<void*>(check_link_order)).dli_fbase;
  return ours ? reinterpret_cast<OSMESAproc>(found) : nullptr;
}

void OSMesaColorClamp(GLboolean enable) {
  at_once([=](Context& /*gl*/) {
    if (enable == GL_FALSE) throw left_out("colours beyond 0 to 1");
  });
}

void OSMesaPostprocess(OSMesaContext /*osmesa*/, const char* /*filter*/,
                       unsigned /*enable_value*/) {
  guarded([] { throw left_out("post-processing"); });
}

}  // extern "C"
}  // namespace paag::gl
