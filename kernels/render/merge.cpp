// The alpha, stencil and depth tests, and blending.
#include "kernels/render/fragments.h"

namespace paag::render {
namespace {

PAAG_INLINE bool passes(uint32_t test, uint32_t value, uint32_t against) {
  return (test >> ((value >= against) + (value > against)) & 1) != 0;
}

// The depth word with its stencil value changed.
PAAG_INLINE uint32_t operate(StencilOperation operation, uint32_t word, uint32_t reference) {
  constexpr uint32_t kOne = 1 << kStencilShift;
  if (operation == StencilOperation::Keep) return word;
  if (operation == StencilOperation::Increment) return paag_addsat_u8(word, kOne);
  if (operation == StencilOperation::Decrement) return paag_subsat_u8(word, kOne);
  if (operation == StencilOperation::Invert) return word ^ ~kDepthMask;
  return (word & kDepthMask) | (operation == StencilOperation::Replace ? reference * kOne : 0);
}

PAAG_INLINE uint32_t combine(const FragmentState& state, Combination how, uint32_t source,
                             uint32_t destination) {
  if (how == Combination::Replace) return source;
  if (how == Combination::Mix) return paag_mix_u8(destination, source, paag_splat(source, 3));
  if (how == Combination::Logic) {
    const auto row = [&](int bit) { return -(uint32_t{state.logic_table} >> bit & 1); };
    return paag_bitsel(source, paag_bitsel(destination, row(0), row(1)),
                       paag_bitsel(destination, row(2), row(3)));
  }
  const auto factor = [&](BlendFactor choice) {
    return paag_permute(source, destination, choice.selector) ^ choice.inversion;
  };
  uint32_t share = factor(state.source_factor);
  if (how == Combination::BlendSaturated) {
    share = paag_min_u8(share, paag_splat(source, 3)) | kAlphaMask;
  }
  return paag_addsat_u8(paag_scale_u8(source, share),
                        paag_scale_u8(destination, factor(state.destination_factor)));
}

[[gnu::noinline]] void merge_any(Run& run, const Target& given) {
  const Target target = given;
  const FragmentState state = run.surfacing.outline.style.state();
  const uint32_t reference = state.stencil_reference & state.stencil_mask;
  for (const Fragment& fragment : run) {
    const uint32_t source = fragment.colour;
    if (state.alpha_test != kAlways &&
        !passes(state.alpha_test, paag_byte(source, 3), state.alpha_reference)) {
      continue;
    }
    const int32_t pixel = fragment.y() * target.stride + fragment.x();
    if (state.deep) {
      const uint32_t before = target.depths[pixel];
      bool shown = passes(state.depth_test, fragment.depth, before & kDepthMask);
      uint32_t after = before;
      if (state.stencilled) {
        const bool allowed =
            passes(state.stencil_test, reference, before >> kStencilShift & state.stencil_mask);
        const StencilOperation operation = !allowed ? state.stencil_operations[0]
                                           : shown  ? state.stencil_operations[2]
                                                    : state.stencil_operations[1];
        after = operate(operation, before, state.stencil_reference);
        shown &= allowed;
      }
      if (shown) after = paag_bitsel(kDepthMask, fragment.depth, after);
      if (state.depth_write_mask != 0) {
        target.depths[pixel] = paag_bitsel(state.depth_write_mask, after, before);
      }
      if (!shown) continue;
    }
    if (state.colour_write_mask == 0) continue;
    const uint32_t destination = target.colours[pixel];
    target.colours[pixel] =
        paag_bitsel(state.colour_write_mask, combine(state, state.combination, source, destination),
                    destination);
  }
}

}  // namespace

void merge(Packet& runs, const Target& given) {
  const Target target = given;
  Run* const last = runs.end<Run>();
  for (Run* run = runs.begin<Run>(); run != last; run = run->next()) {
    const FragmentState& state = run->surfacing.outline.style.state();
    if (!state.opaque) {
      merge_any(*run, given);
      continue;
    }
    const uint32_t ties_pass = state.depth_test != kLess;
    const Fragment* fragment = run->begin();
    const Fragment* const end = run->end();
    do {
      const int32_t pixel = fragment->y() * target.stride + fragment->x();
      const uint32_t before = target.depths[pixel];
      if (fragment->depth < (before & kDepthMask) + ties_pass) {
        target.depths[pixel] = paag_bitsel(kDepthMask, fragment->depth, before);
        target.colours[pixel] = fragment->colour;
      }
    } while (++fragment != end);
  }
}

}  // namespace paag::render
