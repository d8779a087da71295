// A fragment's depth and colour. Each is worked out from its place alone, never from a
// neighbour's, so that the frame does not depend on how it is cut into tiles and packets.
#include "kernels/render/fragments.h"
#include "kernels/render/sampler.h"

namespace paag::render {
namespace {

// Of the second and third vertex.
struct Weights {
  float second, third;
};

// A value across a primitive.
template <class Value>
struct Slope {
  PAAG_INLINE Slope(Value first, Value second, Value third)
      : first(first), to_second(second - first), to_third(third - first) {}

  PAAG_INLINE Value at(Weights weights) const {
    return fma(to_third, weights.third, fma(to_second, weights.second, first));
  }

  Value first, to_second, to_third;
};

class Interpolator {
 public:
  PAAG_INLINE explicit Interpolator(const Surfacing& surfacing)
      : surfacing_(surfacing),
        depth_scale_(surfacing.outline.style.state().depth_scale),
        z_(vertex(0).z, vertex(1).z, vertex(2).z),
        inverse_w_(vertex(0).inverse_w, vertex(1).inverse_w, vertex(2).inverse_w),
        second_inverse_w_(vertex(1).inverse_w),
        third_inverse_w_(vertex(2).inverse_w) {
    z_.first += surfacing.z_offset;
  }

  PAAG_INLINE const Vertex& vertex(int corner) const {
    return *surfacing_.outline.vertices[corner];
  }

  // Half a step higher, for pack() to round.
  PAAG_INLINE Slope<Vec4> colours() const {
    const Style style = surfacing_.outline.style;
    const bool back = style.back() & style.state().two_sided;
    const auto colour = [&](int corner) {
      const Vertex& source = style.state().smooth ? vertex(corner) : vertex(2);
      return *(back ? &source.back_colour : &source.colour);
    };
    Slope<Vec4> slope(colour(0), colour(1), colour(2));
    slope.first = slope.first - Vec4{-0.5F, -0.5F, -0.5F, -0.5F};
    return slope;
  }

  PAAG_INLINE Weights on_screen(float x, float y) const {
    x -= surfacing_.origin_x;
    y -= surfacing_.origin_y;
    return {fma(x, surfacing_.second_dx, y * surfacing_.second_dy),
            fma(x, surfacing_.third_dx, y * surfacing_.third_dy)};
  }

  PAAG_INLINE Weights in_perspective(Weights flat) const {
    const float second = flat.second * second_inverse_w_, third = flat.third * third_inverse_w_;
    const float w = 1 / inverse_w_.at(flat);
    return {second * w, third * w};
  }

  // Whether perspective changes no weight by more than 1/256, as on most small triangles.
  PAAG_INLINE bool is_nearly_flat() const {
    return max(abs(inverse_w_.to_second), abs(inverse_w_.to_third)) * 128 < inverse_w_.first;
  }

  PAAG_INLINE uint32_t depth(Weights flat) const {
    return nearest(clamp(z_.at(flat), 0.0F, 1.0F) * depth_scale_);
  }

 private:
  Surfacing surfacing_;
  float depth_scale_;
  Slope<float> z_, inverse_w_;
  float second_inverse_w_, third_inverse_w_;
};

template <bool kInPerspective>
PAAG_INLINE void interpolate(const Interpolator& interpolator, Run& run) {
  const Slope<Vec4> colours = interpolator.colours();
  Fragment* fragment = run.begin();
  Fragment* const end = run.end();
  Weights flat = interpolator.on_screen(fragment->x(), fragment->y());
  do {
    // The next fragment's weights fill the waits for this one's.
    const Weights next = interpolator.on_screen(fragment[1].x(), fragment[1].y());
    const uint32_t depth = interpolator.depth(flat);
    fragment->colour = pack(colours.at(kInPerspective ? interpolator.in_perspective(flat) : flat));
    fragment->depth = depth;
    flat = next;
  } while (++fragment != end);
}

[[gnu::noinline]] void interpolate_in_perspective(Run& run) {
  interpolate<true>(Interpolator(run.surfacing), run);
}

// With no colour, or one for the whole primitive.
[[gnu::noinline]] void interpolate_depth(Run& run) {
  const Interpolator interpolator(run.surfacing);
  const uint32_t colour = pack(interpolator.colours().first);
#pragma unroll 2
  for (Fragment& fragment : run) {
    fragment.depth = interpolator.depth(interpolator.on_screen(fragment.x(), fragment.y()));
    fragment.colour = colour;
  }
}

PAAG_INLINE uint32_t combine(const FragmentState& state, uint32_t colour, uint32_t texel) {
  uint32_t result = paag_scale_u8(colour, texel);
  if (state.environment == Environment::Modulate) [[likely]] {
    return result;
  }
  if (state.environment == Environment::Replace) {
    result = texel;
  } else if (state.environment == Environment::Decal) {
    result = paag_mix_u8(colour, texel, paag_splat(texel, 3));
  } else {
    const uint32_t blended = paag_mix_u8(colour, state.environment_colour, texel);
    result = paag_bitsel(state.blended_bytes, blended, result);
  }
  return paag_bitsel(state.textured_bytes, result, colour);
}

// s, t and q over w are straight on the screen, and w cancels out of their quotients.
[[gnu::noinline]] void apply_texture(Run& run) {
  const FragmentState& state = run.surfacing.outline.style.state();
  const Interpolator interpolator(run.surfacing);
  const auto over_w = [&](int corner) {
    return interpolator.vertex(corner).coordinates * interpolator.vertex(corner).inverse_w;
  };
  const Slope<Vec3> slope(over_w(0), over_w(1), over_w(2));
  const Surfacing& surfacing = run.surfacing;
  const Vec3 dx = fma(slope.to_second, surfacing.second_dx, slope.to_third * surfacing.third_dx);
  const Vec3 dy = fma(slope.to_second, surfacing.second_dy, slope.to_third * surfacing.third_dy);
  const auto at = [&, x = surfacing.origin_x, y = surfacing.origin_y](Fragment fragment) {
    return fma(dy, fragment.y() - y, fma(dx, fragment.x() - x, slope.first));
  };

  Sampler sampler(*state.texture);
  const bool needs_detail = sampler.needs_detail();
  const float width = state.texture->levels[0].width, height = state.texture->levels[0].height;
  constexpr uint32_t kWithinQuad = 0x10001;
  uint32_t quad = kWithinQuad;
  for (Fragment& fragment : run) {
    // As in hardware, 2 by 2 pixels share a level of detail, from the steps out of the first.
    if (needs_detail && (fragment.place & ~kWithinQuad) != quad) {
      quad = fragment.place & ~kWithinQuad;
      const Vec3 first = at({quad, 0, 0});
      const auto span_squared = [&](Vec3 step) {
        const float s = fma(step.x, first.z, -first.x * step.z) * width;
        const float t = fma(step.y, first.z, -first.y * step.z) * height;
        const float scale = 1 / (first.z * (first.z + step.z));
        return fma(s * scale, s * scale, (t * scale) * (t * scale));
      };
      sampler.set_detail(max(span_squared(dx), span_squared(dy)));
    }
    const Vec3 here = at(fragment);
    const float scale = 1 / here.z;
    fragment.colour =
        combine(state, fragment.colour, sampler.sample(here.x * scale, here.y * scale));
  }
}

[[gnu::noinline]] void apply_fog(Run& run) {
  const FragmentState& state = run.surfacing.outline.style.state();
  const Interpolator interpolator(run.surfacing);
  const auto scaled = [&](int corner) {
    return fma(interpolator.vertex(corner).fog_distance, state.fog_scale, state.fog_offset);
  };
  const Slope<float> distance(scaled(0), scaled(1), scaled(2));
  const Fog fog = state.fog;
  const uint32_t colour = state.fog_colour;
  for (Fragment& fragment : run) {
    float clear = distance.at(
        interpolator.in_perspective(interpolator.on_screen(fragment.x(), fragment.y())));
    if (fog != Fog::Linear) clear = exp2(min(fog == Fog::Gaussian ? -clear * clear : clear, 0.0F));
    const uint32_t share = paag_splat(paag_sat_u8(truncate(fma(clear, 255, 0.5F))), 0);
    fragment.colour = paag_mix_u8(colour, fragment.colour, share | kAlphaMask);
  }
}

[[gnu::noinline]] bool has_one_colour(const Outline& outline) {
  const FragmentState& state = outline.style.state();
  if (state.colourless || !state.smooth) return true;
  const bool back = outline.style.back() & state.two_sided;
  const auto colour = [&](int corner) {
    return back ? outline.vertices[corner]->back_colour : outline.vertices[corner]->colour;
  };
  const Vec4 second = colour(1) - colour(0), third = colour(2) - colour(0);
  return dot(second, second) + dot(third, third) == 0;
}

}  // namespace

void shade(Packet& runs) {
  // Looking for the quicker way does not pay for fewer fragments.
  constexpr uint32_t kLongRunBytes = 12 * sizeof(Fragment);
  Run* const end = runs.end<Run>();
  bool plain = true;
  for (Run* run = runs.begin<Run>(); run != end; run = run->next()) {
    plain &= run->surfacing.outline.style.state().plain;
    if (run->fragment_bytes >= kLongRunBytes && has_one_colour(run->surfacing.outline))
        [[unlikely]] {
      interpolate_depth(*run);
    } else if (const Interpolator interpolator(run->surfacing); interpolator.is_nearly_flat())
        [[likely]] {
      interpolate<false>(interpolator, *run);
    } else {
      interpolate_in_perspective(*run);
    }
  }
  if (plain) return;
  for (Run* run = runs.begin<Run>(); run != end; run = run->next()) {
    const FragmentState& state = run->surfacing.outline.style.state();
    if (state.texture != nullptr) apply_texture(*run);
    if (state.fog != Fog::None) apply_fog(*run);
  }
}

}  // namespace paag::render
