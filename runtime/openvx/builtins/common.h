// What the descriptions of the built-in kernels share.
#pragma once

#include "kernels/abi/openvx_arguments.h"
#include "runtime/openvx/builtin.h"

namespace paag::vx {

using Builtins = std::vector<Builtin>;

Builtins pixelwise_kernels();
Builtins color_kernels();
Builtins filter_kernels();
Builtins pyramid_kernels();
Builtins geometry_kernels();
Builtins statistics_kernels();
Builtins feature_kernels();
Builtins matching_kernels();
Builtins tensor_kernels();
Builtins control_kernels();

constexpr vx_df_image kU8 = VX_DF_IMAGE_U8, kS16 = VX_DF_IMAGE_S16;

constexpr ParameterSpec in(vx_enum type) { return {VX_INPUT, type}; }
constexpr ParameterSpec out(vx_enum type) { return {VX_OUTPUT, type}; }
constexpr ParameterSpec optional(ParameterSpec parameter) {
  return {parameter.direction, parameter.type, VX_PARAMETER_STATE_OPTIONAL};
}

constexpr ParameterSpec kInImage = in(VX_TYPE_IMAGE), kOutImage = out(VX_TYPE_IMAGE);
constexpr ParameterSpec kInScalar = in(VX_TYPE_SCALAR), kOutScalar = out(VX_TYPE_SCALAR);
constexpr ParameterSpec kInTensor = in(VX_TYPE_TENSOR), kOutTensor = out(VX_TYPE_TENSOR);

// Scalars may be computed by the graph, and so are 0 when it is first verified. Only those that a
// node's function takes by value are checked for their range.
vx_enum choice(const Call& call, size_t index, std::initializer_list<vx_enum> choices,
               const char* refusal, vx_enum type = VX_TYPE_ENUM);
bool saturates(const Call& call, size_t index);
bool rounds_to_nearest(const Call& call, size_t index);
float real(const Call& call, size_t index);

void require_same_size(const Data& a, const Data& b);

// The format of an output if it has one of these, or the first if it is open.
vx_df_image output_format(const Call& call, size_t index,
                          std::initializer_list<vx_df_image> formats);
void output_like(const Call& call, size_t index, const Data& input, vx_df_image format,
                 uint32_t margin = 0);
void output_scalar(const Call& call, size_t index, vx_enum type);

// Declares an array, of `capacity` if it is open, and a count of its items. Both may be absent.
void output_points(const Call& call, size_t array, size_t count, vx_enum item, size_t capacity);
args::Points points_of(const Call& call, size_t array, size_t count, Steps& steps,
                       uint32_t row_counts = 0);

inline const Plane& plane(const Call& call, size_t index) { return call[index].planes[0]; }

// The valid region of an image of one plane. It must not be empty.
Plane valid_plane(const Data& image);

// Gives `to` the valid region of `from`, less `margin` on each side and scaled to its size.
void scale_valid_region(const Data& from, Data& to, uint32_t margin);

// An element's type as the names of device functions have it: u8, s8 or s16.
std::string element_name(vx_enum element);
vx_enum element_of(const Data& image);
std::pair<int32_t, int32_t> limits_of(vx_enum element);

// The steps of images that serve tensors as well. They lack only their ports.
RowStep sum_step(const char* operation, vx_enum a, vx_enum b, vx_enum result, bool saturate);
RowStep product_step(vx_enum a, vx_enum b, vx_enum result, float scale, bool saturate,
                     bool to_nearest);
RowStep look_up_step(const Data& table, Steps& steps);

// Adds a step whose outputs have the size of its inputs, and whose inputs have no window.
void add_pixelwise(Steps& steps, RowStep step, const std::vector<Plane>& inputs,
                   const std::vector<Plane>& outputs);
void add_copy(Steps& steps, const Plane& from, const Plane& to);
void add_nearest_scaling(Steps& steps, const Plane& from, const Plane& to);
void add_suppression(Steps& steps, const Plane& from, const Plane& to, uint32_t radius,
                     Border border);

// Adds a step that reads each pixel once and writes no image.
void add_reduction(Steps& steps, const std::string& function, const Plane& input,
                   std::string arguments, double cost, uint32_t state_bytes = 4,
                   std::string finish = {});

template <class T>
uint32_t constant(Steps& steps, const std::vector<T>& table) {
  return steps.constant({reinterpret_cast<const char*>(table.data()), table.size() * sizeof(T)});
}

}  // namespace paag::vx
