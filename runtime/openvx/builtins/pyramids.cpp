// Halving an image, and the pyramids of Gauss and Laplace.
#include "runtime/openvx/builtins/common.h"

namespace paag::vx {
namespace {

uint32_t half(uint32_t size) { return (size + 1) / 2; }

const Plane& level(const Data& pyramid, size_t index) { return pyramid.items[index]->planes[0]; }

std::string type_of(const Plane& plane) { return plane.pixel_bytes == 1 ? "u8" : "s16"; }

void add_halving(Steps& steps, const Plane& from, const Plane& to, uint32_t size, Border border) {
  const double cost = from.pixel_bytes == 1 ? 4.2 * size - 2.5 : 30;
  steps.add(RowStep{"halve_" + type_of(from) + "_" + std::to_string(size),
                    {{from, size / 2, size / 2, border, 2, 2}},
                    {{to}},
                    {},
                    cost});
}

// `large`, and `small` at twice its size, make `to`.
void add_expansion(Steps& steps, std::string function, const Plane& small, const Plane& large,
                   const Plane& to) {
  steps.add(
      RowStep{std::move(function),
              {{small, 1, 1, VX_BORDER_REPLICATE}, {.plane = large, .scale_x = 2, .scale_y = 2}},
              {{to, 2, 2}},
              {},
              36});
}

void shrink_valid(const Call& call, const Data& from, Data& to, uint32_t margin) {
  scale_valid_region(from, to, call.border().mode == VX_BORDER_UNDEFINED ? margin : 0);
}

uint32_t halving_size(const Call& call) {
  return choice(call, 2, {1, 3, 5}, "the kernel's size must be 1, 3 or 5", VX_TYPE_INT32);
}

void validate_half_scale(const Call& call) {
  const Shape& input = call.image(0, {kU8}).shape;
  call.output_image(1, half(input.width), half(input.height), kU8);
  shrink_valid(call, call[0], call[1], halving_size(call) / 2);
}

void output_pyramid(const Call& call, vx_df_image format, float scale) {
  call.output(1, {.type = VX_TYPE_PYRAMID,
                  .format = format,
                  .width = call[0].shape.width,
                  .height = call[0].shape.height,
                  .count = call[1].shape.count,
                  .scale = scale});
}

void validate_gaussian(const Call& call) {
  const Data& pyramid = call[1];
  output_pyramid(call, call.image(0, {kU8}).shape.format, pyramid.shape.scale);
  pyramid.items[0]->valid = call[0].valid;
  for (size_t index = 1; index < pyramid.items.size(); ++index) {
    shrink_valid(call, *pyramid.items[index - 1], *pyramid.items[index], 2);
  }
}

void lower_gaussian(const Call& call, Steps& steps) {
  const Data& pyramid = call[1];
  // The levels' edges are read by the tracker, so they are never left undefined.
  const Border border =
      call.border().mode == VX_BORDER_UNDEFINED ? Border(VX_BORDER_REPLICATE) : call.border();
  add_copy(steps, plane(call, 0), level(pyramid, 0));
  for (size_t index = 1; index < pyramid.items.size(); ++index) {
    const Plane& from = index == 1 ? plane(call, 0) : level(pyramid, index - 1);
    if (pyramid.shape.scale == VX_SCALE_PYRAMID_HALF) {
      add_halving(steps, from, level(pyramid, index), 5, border);
      continue;
    }
    const Plane smooth = steps.temporary(from.width, from.height, 1);
    steps.add(RowStep{"gaussian_5", {{from, 2, 2, border}}, {{smooth}}, {}, 12});
    add_nearest_scaling(steps, smooth, level(pyramid, index));
  }
}

void validate_laplacian(const Call& call) {
  const vx_df_image format = call.image(0, {kU8, kS16}).shape.format;
  output_pyramid(call, kS16, VX_SCALE_PYRAMID_HALF);
  const Shape& last = call[1].items.back()->shape;
  call.output_image(2, half(last.width), half(last.height), format);
}

void lower_laplacian(const Call& call, Steps& steps) {
  const size_t levels = call[1].items.size();
  Plane large = plane(call, 0);
  for (size_t index = 0; index < levels; ++index) {
    const Plane small = index + 1 == levels ? plane(call, 2)
                                            : steps.temporary(half(large.width), half(large.height),
                                                              large.pixel_bytes);
    add_halving(steps, large, small, 5, VX_BORDER_REPLICATE);
    add_expansion(steps, "laplacian_" + type_of(large), small, large, level(call[1], index));
    large = small;
  }
}

void validate_reconstruct(const Call& call) {
  const Shape &pyramid = call[0].shape, &input = call.image(1, {kU8, kS16}).shape;
  require(pyramid.format == kS16 && pyramid.scale == VX_SCALE_PYRAMID_HALF, VX_ERROR_INVALID_FORMAT,
          "the pyramid must be of VX_DF_IMAGE_S16 and VX_SCALE_PYRAMID_HALF");
  const Shape& last = call[0].items.back()->shape;
  require(input.width == half(last.width) && input.height == half(last.height),
          VX_ERROR_INVALID_DIMENSION, "the image must have half the size of the last level");
  call.output_image(2, pyramid.width, pyramid.height,
                    output_format(call, 2, {input.format, kU8, kS16}));
}

void lower_reconstruct(const Call& call, Steps& steps) {
  Plane small = plane(call, 1);
  for (size_t index = call[0].items.size(); index-- > 0;) {
    const Plane& detail = level(call[0], index);
    const Plane large =
        index == 0 ? plane(call, 2) : steps.temporary(detail.width, detail.height, 2);
    add_expansion(steps, "rebuild_" + type_of(small) + "_" + type_of(large), small, detail, large);
    small = large;
  }
}

}  // namespace

Builtins pyramid_kernels() {
  return {
      {VX_KERNEL_HALFSCALE_GAUSSIAN,
       "org.khronos.openvx.halfscale_gaussian",
       {kInImage, kOutImage, kInScalar},
       validate_half_scale,
       [](const Call& call, Steps& steps) {
         add_halving(steps, plane(call, 0), plane(call, 1), halving_size(call), call.border());
       }},
      {VX_KERNEL_GAUSSIAN_PYRAMID,
       "org.khronos.openvx.gaussian_pyramid",
       {kInImage, out(VX_TYPE_PYRAMID)},
       validate_gaussian,
       lower_gaussian},
      {VX_KERNEL_LAPLACIAN_PYRAMID,
       "org.khronos.openvx.laplacian_pyramid",
       {kInImage, out(VX_TYPE_PYRAMID), kOutImage},
       validate_laplacian,
       lower_laplacian},
      {VX_KERNEL_LAPLACIAN_RECONSTRUCT,
       "org.khronos.openvx.laplacian_reconstruct",
       {in(VX_TYPE_PYRAMID), kInImage, kOutImage},
       validate_reconstruct,
       lower_reconstruct},
  };
}

}  // namespace paag::vx
