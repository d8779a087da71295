// OpenGL's state in the form that the stages read.
#include <bit>
#include <cstring>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "runtime/opengl/canvas.h"
#include "runtime/opengl/pixels.h"

namespace paag::gl {
namespace {

using render::kAlphaMask;

// Selectors of a BlendFactor.
constexpr uint32_t kZero = 0x8888, kDestinationAlpha = 0x7777;

render::Vec3 plain(vec3 v) { return {v.x, v.y, v.z}; }
render::Vec4 plain(vec4 v) { return {v.x, v.y, v.z, v.w}; }
render::Matrix plain(const mat4& m) { return std::bit_cast<render::Matrix>(glm::transpose(m)); }

// States are compared byte by byte, padding included.
template <class T>
void zero(T& value) {
  std::memset(&value, 0, sizeof value);
}

// The position of `value` among OpenGL's names for the members of one of our enumerations.
template <class Enum>
Enum choose(GLenum value, std::initializer_list<GLenum> names) {
  return static_cast<Enum>(std::ranges::find(names, value) - names.begin());
}

vec3 unit_or_zero(vec3 v) { return v == vec3(0) ? v : glm::normalize(v); }

render::Light to_device(const Light& light) {
  const bool local = light.position.w != 0;
  const vec3 position(light.position);
  return {plain(local ? position / light.position.w : unit_or_zero(position)),
          local,
          plain(vec3(light.ambient)),
          plain(vec3(light.diffuse)),
          plain(vec3(light.specular)),
          std::bit_cast<render::Vec3>(light.attenuation),
          plain(unit_or_zero(light.spot_direction)),
          light.spot_cutoff == 180 ? -1 : std::max(0.0F, std::cos(glm::radians(light.spot_cutoff))),
          light.spot_exponent};
}

void derive_lighting(const State& state, render::GeometryState& derived) {
  derived.normalised = state.is_on(GL_NORMALIZE);
  derived.lit = state.is_on(GL_LIGHTING);
  if (!derived.lit) return;
  const Lighting& lighting = state.lighting;
  derived.local_viewer = lighting.local_viewer;
  derived.two_sided = lighting.two_sided;
  derived.tracked = state.is_on(GL_COLOR_MATERIAL) ? lighting.tracked() : 0;
  derived.scene_ambient = plain(vec3(lighting.ambient));
  for (int light = 0; light < render::kMostLights; ++light) {
    if (!state.is_on(GL_LIGHT0 + light)) continue;
    derived.lights[derived.light_count++] = to_device(lighting.lights[light]);
  }
}

void derive_generation(const State& state, const mat4& matrix, render::GeometryState& derived) {
  derived.texture_matrix = plain(matrix);
  derived.texture_transformed = matrix != mat4(1);
  for (int part = 0; part < 4; ++part) {
    if (!state.is_on(GL_TEXTURE_GEN_S + part)) continue;
    const Generation& generation = state.texturing.generation[part];
    derived.texture_transformed = true;
    derived.generation[part] = choose<render::Generation>(
        generation.mode, {GL_NONE, GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP});
    derived.generation_planes[part] =
        plain(generation.mode == GL_EYE_LINEAR ? generation.eye_plane : generation.object_plane);
  }
}

void derive_environment(const Texturing& texturing, GLenum format, render::FragmentState& derived) {
  derived.environment = choose<render::Environment>(texturing.environment,
                                                    {GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND});
  derived.environment_colour = to_word(texturing.environment_colour);
  const bool has_alpha = format != GL_LUMINANCE && format != GL_RGB;
  derived.textured_bytes = (format != GL_ALPHA ? ~kAlphaMask : 0) |
                           (has_alpha && texturing.environment != GL_DECAL ? kAlphaMask : 0);
  derived.blended_bytes = format == GL_INTENSITY ? ~0U : ~kAlphaMask;
}

void derive_fog(const Fog& fog, render::FragmentState& derived) {
  constexpr float kToBaseTwo = std::numbers::log2e_v<float>;
  derived.fog = choose<render::Fog>(fog.mode, {GL_NONE, GL_LINEAR, GL_EXP, GL_EXP2});
  derived.fog_colour = to_word(fog.colour);
  if (fog.mode == GL_LINEAR) {
    const float thinning = fog.end == fog.start ? 1 : 1 / (fog.end - fog.start);
    derived.fog_scale = -thinning;
    derived.fog_offset = fog.end * thinning;
  } else {
    derived.fog_scale = fog.density * (fog.mode == GL_EXP ? -kToBaseTwo : std::sqrt(kToBaseTwo));
  }
}

// From GL_SRC_COLOR on, each factor is followed by one minus it.
render::BlendFactor blend_factor(GLenum factor) {
  constexpr std::array<uint32_t, 4> kSelectors{0x3210, 0x3333, kDestinationAlpha, 0x7654};
  if (factor == GL_SRC_ALPHA_SATURATE) return {kDestinationAlpha, ~0U};
  const uint32_t selector = factor <= GL_ONE ? kZero : kSelectors.at((factor - GL_SRC_COLOR) / 2);
  return {selector, factor % 2 == 0 ? 0 : ~0U};
}

void derive_combination(const State& state, render::FragmentState& derived) {
  using enum render::Combination;
  const ColourBuffer& colour = state.colour;
  if (state.is_on(GL_COLOR_LOGIC_OP)) {
    derived.combination = Logic;
    derived.logic_table = colour.logic_operation - GL_CLEAR;
  } else if (state.is_on(GL_BLEND)) {
    const bool mixes =
        colour.source_factor == GL_SRC_ALPHA && colour.destination_factor == GL_ONE_MINUS_SRC_ALPHA;
    derived.combination = colour.source_factor == GL_SRC_ALPHA_SATURATE ? BlendSaturated
                          : mixes                                       ? Mix
                                                                        : Blend;
    derived.source_factor = blend_factor(colour.source_factor);
    derived.destination_factor = blend_factor(colour.destination_factor);
  }
}

void derive_tests(const State& state, const FrameFormat& format, render::FragmentState& derived) {
  const auto test = [](bool on, GLenum function) -> uint8_t {
    return (on ? function : GL_ALWAYS) - GL_NEVER;
  };
  derived.alpha_test = test(state.is_on(GL_ALPHA_TEST), state.colour.alpha_test);
  derived.alpha_reference = to_word(vec4(state.colour.alpha_reference));

  const bool depth_tested = state.is_on(GL_DEPTH_TEST) && format.depth_bits != 0;
  derived.depth_test = test(depth_tested, state.depth.test);
  derived.depth_write_mask = depth_tested && state.depth.written ? render::kDepthMask : 0;

  derived.stencilled = state.is_on(GL_STENCIL_TEST) && format.stencil_bits != 0;
  derived.deep = depth_tested || derived.stencilled;
  if (!derived.stencilled) return;
  const StencilBuffer& stencil = state.stencil;
  derived.stencil_test = test(true, stencil.test);
  derived.stencil_reference = std::clamp(stencil.reference, 0, UINT8_MAX);
  derived.stencil_mask = stencil.mask;
  derived.depth_write_mask |= stencil.write_mask << render::kStencilShift;
  for (size_t i = 0; i < stencil.operations.size(); ++i) {
    derived.stencil_operations[i] = choose<render::StencilOperation>(
        stencil.operations[i], {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT});
  }
}

float whole_pixels(float size) { return std::clamp(std::round(size), 1.0F, kLargestPoint); }

}  // namespace

render::Surface to_device(const Surface& surface) {
  return std::bit_cast<render::Surface>(surface);
}

render::Window DrawState::scissor() const {
  const auto part = [](int64_t from, int64_t size, int64_t limit) {
    return std::pair<uint16_t, uint16_t>(std::clamp<int64_t>(from, 0, limit),
                                         std::clamp<int64_t>(from + size, 0, limit));
  };
  const ivec4 box =
      state.is_on(GL_SCISSOR_TEST) ? state.scissor : ivec4(0, 0, format.width, format.height);
  const auto [left, right] = part(box.x, box.z, format.width);
  const auto [top, bottom] = part(int64_t{format.height} - box.y - box.w, box.w, format.height);
  return {left, top, right, bottom};
}

uint32_t DrawState::colour_write_mask() const {
  if (state.colour.draw_buffer == GL_NONE) return 0;
  const auto& written = state.colour.written;
  return to_word({written[0], written[1], written[2], written[3]});
}

render::GeometryState DrawState::geometry() const {
  render::GeometryState derived;
  zero(derived);
  const mat4& modelview = matrices.modelview.top();
  derived.object_to_clip = plain(matrices.projection.top() * modelview);
  derived.object_to_eye = plain(modelview);
  const glm::mat3 upper(modelview);
  const glm::mat3 inverse = glm::determinant(upper) == 0 ? glm::mat3(1) : glm::inverse(upper);
  for (int row = 0; row < 3; ++row) derived.normal_to_eye[row] = plain(inverse[row]);

  constexpr float kSubpixels = 1 << render::kSubpixelBits;
  const vec4 box(state.viewport.box);
  derived.x_scale = box.z / 2 * kSubpixels;
  derived.x_offset = (box.x + box.z / 2 - 0.5F) * kSubpixels;
  derived.y_scale = -box.w / 2 * kSubpixels;
  derived.y_offset = (format.height - box.y - box.w / 2 - 0.5F) * kSubpixels;
  derived.z_scale = (state.viewport.far - state.viewport.near) / 2;
  derived.z_offset = (state.viewport.far + state.viewport.near) / 2;

  for (int plane = 0; plane < render::kMostClipPlanes; ++plane) {
    if (!state.is_on(GL_CLIP_PLANE0 + plane)) continue;
    derived.clip_planes[derived.clip_plane_count++] =
        plain(state.transform.clip_planes[plane] * modelview);
  }
  derived.front_is_clockwise = state.polygon.front == GL_CW;
  for (int side = 0; side < 2; ++side) {
    const bool culled =
        state.is_on(GL_CULL_FACE) && state.polygon.culled != (side == 0 ? GL_BACK : GL_FRONT);
    derived.fill[side] = culled ? render::Fill::Culled
                                : static_cast<render::Fill>(state.polygon.modes[side] - GL_POINT);
  }
  derive_lighting(state, derived);
  if (texture != nullptr) derive_generation(state, matrices.texture.top(), derived);
  return derived;
}

render::FragmentState DrawState::fragment() const {
  render::FragmentState derived;
  zero(derived);
  derived.scissor = scissor();
  derived.depth_scale = format.farthest();
  derived.smooth = state.lighting.shade_model == GL_SMOOTH;
  derived.two_sided = state.is_on(GL_LIGHTING) && state.lighting.two_sided;
  derived.line_width = whole_pixels(state.line_width);
  derived.point_size = whole_pixels(state.point_size);

  derived.offset[0] = state.is_on(GL_POLYGON_OFFSET_POINT);
  derived.offset[1] = state.is_on(GL_POLYGON_OFFSET_LINE);
  derived.offset[2] = state.is_on(GL_POLYGON_OFFSET_FILL);
  derived.offset_factor = state.polygon.offset_factor;
  // Two steps, since a float near 1 tells no finer ones of 24 bits apart for sure.
  derived.offset_units = state.polygon.offset_units * 2 / std::max(format.farthest(), 1U);

  if (texture != nullptr) {
    derive_environment(state.texturing, texture->levels[0].base_format, derived);
  }
  if (state.is_on(GL_FOG)) derive_fog(state.fog, derived);
  derive_tests(state, format, derived);
  derive_combination(state, derived);
  derived.colour_write_mask = colour_write_mask();
  if (format.alpha_bits == 0) {
    // Whatever the frame holds there, its alpha counts as 1.
    for (render::BlendFactor* factor : {&derived.source_factor, &derived.destination_factor}) {
      if (factor->selector == kDestinationAlpha) *factor = {kZero, ~factor->inversion};
    }
  }

  const bool alpha_tested = derived.alpha_test != render::kAlways;
  derived.plain = texture == nullptr && derived.fog == render::Fog::None;
  derived.colourless = derived.colour_write_mask == 0 && !alpha_tested;
  derived.opaque = (derived.depth_test & ~render::kEqual) == render::kLess &&
                   derived.depth_write_mask == render::kDepthMask && !derived.stencilled &&
                   !alpha_tested && derived.colour_write_mask == ~0U &&
                   derived.combination == render::Combination::Replace;
  return derived;
}

render::Texture DrawState::sampled() const {
  render::Texture derived;
  zero(derived);
  const TextureParameters& parameters = texture->parameters;
  const auto wrap = [](GLenum mode) {
    return choose<render::Wrap>(mode, {GL_REPEAT, GL_CLAMP, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT});
  };
  derived.wrap_s = wrap(parameters.wrap_s);
  derived.wrap_t = wrap(parameters.wrap_t);
  derived.magnify_linear = parameters.magnify == GL_LINEAR;
  // The filters' numbers are odd for linear within a level, and go in pairs between levels.
  derived.minify_linear = parameters.minify % 2 == 1;
  derived.mipmap = choose<render::Mipmap>(
      parameters.minify & ~1U, {GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR});
  derived.border = to_texel(texture->levels[0].base_format, to_word(parameters.border));
  derived.last_level = texture->usable_levels() - 1;
  for (uint32_t i = 0; i <= derived.last_level; ++i) {
    const TextureLevel& level = texture->levels[i];
    derived.levels[i] = {level.texels->address(), level.width, level.height};
  }
  return derived;
}

}  // namespace paag::gl
