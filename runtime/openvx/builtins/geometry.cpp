// Scaling, warping and remapping.
#include "runtime/openvx/builtins/common.h"

namespace paag::vx {
namespace {

args::Source source_of(Steps& steps, const Plane& from, bool bilinear, Border border) {
  return {steps.read(from), 0, 0, bilinear,
          border.mode == VX_BORDER_CONSTANT ? int32_t(border.constant & 0xff) : -1};
}

double cost_of(bool bilinear) { return bilinear ? 34 : 22; }

void add_scaling(Steps& steps, const Plane& from, const Plane& to, vx_enum kind, Border border) {
  const float across = float(from.width) / to.width, down = float(from.height) / to.height;
  const bool bilinear = kind == VX_INTERPOLATION_BILINEAR, area = kind == VX_INTERPOLATION_AREA;
  const args::Warp warp{source_of(steps, from, bilinear, border),
                        {across, 0, across / 2 - 0.5F},
                        {0, down, down / 2 - 0.5F},
                        {}};
  steps.add(RowStep{area ? "scale_by_area" : "scale_image",
                    {},
                    {{to}},
                    bytes_of(warp),
                    area ? 30 + 40 * across : 0.7 * cost_of(bilinear)});
}

void lower_scale(const Call& call, Steps& steps) {
  const vx_enum kind =
      !call.has(2)
          ? VX_INTERPOLATION_NEAREST_NEIGHBOR
          : choice(
                call, 2,
                {VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR,
                 VX_INTERPOLATION_AREA},
                "the interpolation must be VX_INTERPOLATION_NEAREST_NEIGHBOR, _BILINEAR or _AREA");
  add_scaling(steps, plane(call, 0), plane(call, 1), kind, call.border());
}

// The output keeps its own size, and all of it is valid.
template <size_t Output>
void validate_resampling(const Call& call) {
  call.image(0, {kU8});
  Data& output = call[Output];
  require(output.shape.width && output.shape.height, VX_ERROR_INVALID_DIMENSION,
          "its output must be made with a size");
  output_like(call, Output, output, kU8);
  output.valid = {0, 0, output.shape.width, output.shape.height};
}

void validate_scale(const Call& call) {
  validate_resampling<1>(call);
  scale_valid_region(call[0], call[1], 0);
}

args::Source warp_source(const Call& call, Steps& steps) {
  const vx_enum kind =
      choice(call, 2, {VX_INTERPOLATION_NEAREST_NEIGHBOR, VX_INTERPOLATION_BILINEAR},
             "the interpolation must be VX_INTERPOLATION_NEAREST_NEIGHBOR or _BILINEAR");
  // The border begins where the valid region ends.
  args::Source source =
      source_of(steps, valid_plane(call[0]), kind == VX_INTERPOLATION_BILINEAR, call.border());
  source.left = call[0].valid.start_x;
  source.top = call[0].valid.start_y;
  return source;
}

template <uint32_t Columns>
void validate_warp(const Call& call) {
  const Shape& matrix = call[1].shape;
  require(matrix.element == VX_TYPE_FLOAT32, VX_ERROR_INVALID_TYPE,
          "the matrix must be of VX_TYPE_FLOAT32");
  require(matrix.width == Columns && matrix.height == 3, VX_ERROR_INVALID_DIMENSION,
          Columns == 2 ? "the matrix must have 2 columns and 3 rows" : "the matrix must be 3x3");
  validate_resampling<3>(call);
}

void lower_warp(const Call& call, Steps& steps) {
  args::Warp warp{warp_source(call, steps), {}, {}, {}};
  const uint32_t columns = call[1].shape.width;
  float* const coordinates[] = {warp.x, warp.y, warp.z};
  for (uint32_t k = 0; k < 3 * columns; ++k) {
    coordinates[k % columns][k / columns] = call[1].read<float>(k * sizeof(float));
  }
  steps.add(RowStep{columns == 2 ? "warp_affine" : "warp_perspective",
                    {},
                    {{plane(call, 3)}},
                    bytes_of(warp),
                    cost_of(warp.source.bilinear) + (columns == 2 ? 0 : 20)});
}

void validate_remap(const Call& call) {
  const Shape &input = call[0].shape, &table = call[1].shape;
  require(input.width == table.source_width && input.height == table.source_height,
          VX_ERROR_INVALID_DIMENSION, "its input must have the size of the table's source");
  call.output_image(3, table.width, table.height, kU8);
  validate_resampling<3>(call);
}

void lower_remap(const Call& call, Steps& steps) {
  const Data& table = call[1];
  const uint32_t floats = 2 * table.shape.width;
  const Plane places{table.storage, table.offset, 4 * floats, floats, table.shape.height, 4};
  const args::Source source = warp_source(call, steps);
  steps.add(RowStep{"remap_image",
                    {{.plane = places, .scale_x = 2}},
                    {{plane(call, 3)}},
                    bytes_of(source),
                    cost_of(source.bilinear)});
}

}  // namespace

void add_nearest_scaling(Steps& steps, const Plane& from, const Plane& to) {
  add_scaling(steps, from, to, VX_INTERPOLATION_NEAREST_NEIGHBOR, {});
}

Builtins geometry_kernels() {
  const std::vector warp{kInImage, in(VX_TYPE_MATRIX), kInScalar, kOutImage};
  return {
      {VX_KERNEL_SCALE_IMAGE,
       "org.khronos.openvx.scale_image",
       {kInImage, kOutImage, optional(kInScalar)},
       validate_scale,
       lower_scale},
      {VX_KERNEL_WARP_AFFINE, "org.khronos.openvx.warp_affine", warp, validate_warp<2>, lower_warp},
      {VX_KERNEL_WARP_PERSPECTIVE, "org.khronos.openvx.warp_perspective", warp, validate_warp<3>,
       lower_warp},
      {VX_KERNEL_REMAP,
       "org.khronos.openvx.remap",
       {kInImage, in(VX_TYPE_REMAP), kInScalar, kOutImage},
       validate_remap,
       lower_remap},
  };
}

}  // namespace paag::vx
