// Arithmetic on tensors.
#include <algorithm>
#include <cmath>

#include "runtime/openvx/builtins/layout.h"

namespace paag::vx {
namespace {

void require_same_type(const Shape& a, const Shape& b) {
  require(a.element == b.element && a.fixed_point == b.fixed_point, VX_ERROR_INVALID_TYPE,
          "its tensors must have one type and one fixed point");
}

// Runs an image's row step over the elements of the first `inputs` parameters. `make` is called
// for each step, since a step's addresses must be asked for anew.
template <class Make>
void add_elementwise(const Call& call, Steps& steps, size_t inputs, size_t output, Make make) {
  std::vector<std::vector<Plane>> sources(inputs);
  for (size_t k = 0; k < inputs; ++k) {
    sources[k] = planes_of(dense_input(steps, Layout(call[k]).broadcast(call[output].shape.dims)));
  }
  const Layout result = dense_output(steps, call[output]);
  const std::vector<Plane> targets = planes_of(result);
  for (size_t part = 0; part < targets.size(); ++part) {
    RowStep step = make();
    for (const std::vector<Plane>& source : sources) step.inputs.push_back({source[part]});
    add_pixelwise(steps, step, {}, {targets[part]});
  }
  add_copy(steps, result, call[output]);
}

template <size_t Output>
void validate_tensor_pair(const Call& call) {
  const Shape &a = tensor_shape(call, 0), &b = tensor_shape(call, 1);
  require_same_type(a, b);
  require(a.dims.size() == b.dims.size(), VX_ERROR_INVALID_DIMENSION,
          "its inputs must have as many dimensions as each other");
  std::vector<size_t> dims(a.dims.size());
  for (size_t k = 0; k < dims.size(); ++k) {
    dims[k] = std::max(a.dims[k], b.dims[k]);
    require(a.dims[k] == b.dims[k] || std::min(a.dims[k], b.dims[k]) == 1,
            VX_ERROR_INVALID_DIMENSION,
            "each dimension must be the same in both inputs, or 1 in one of them");
  }
  output_tensor(call, Output, a, dims);
}

void lower_tensor_sum(const char* operation, const Call& call, Steps& steps) {
  const vx_enum type = call[0].shape.element;
  add_elementwise(call, steps, 2, 3,
                  [&] { return sum_step(operation, type, type, type, saturates(call, 2)); });
}

void lower_tensor_multiply(const Call& call, Steps& steps) {
  const vx_enum type = call[0].shape.element;
  const float scale = std::ldexp(real(call, 2), -call[0].shape.fixed_point);
  add_elementwise(call, steps, 2, 5, [&] {
    return product_step(type, type, type, scale, saturates(call, 3), rounds_to_nearest(call, 4));
  });
}

void validate_tensor_look_up(const Call& call) {
  const Shape& input = tensor_shape(call, 0);
  require(input.element == call[1].shape.element, VX_ERROR_INVALID_TYPE,
          "the tensor and the table must have one type");
  output_tensor(call, 2, input, input.dims);
}

void validate_tensor_depth(const Call& call) {
  output_tensor(call, 4, tensor_shape(call, 4), tensor_shape(call, 0).dims);
}

void lower_tensor_depth(const Call& call, Steps& steps) {
  const Shape &from = call[0].shape, &to = call[4].shape;
  const auto [lowest, highest] =
      saturates(call, 1) ? limits_of(to.element) : std::pair(INT32_MIN, INT32_MAX);
  const args::Rescale rescale{std::ldexp(1.0F, -from.fixed_point), real(call, 3),
                              std::ldexp(1 / real(call, 2), to.fixed_point), lowest, highest};
  add_elementwise(call, steps, 1, 4, [&] {
    return RowStep{.function = "rescale_" + element_name(from.element) + "_" +
                               std::to_string(8 * call[4].item_bytes),
                   .arguments = bytes_of(rescale),
                   .cost = 9};
  });
}

Layout transposed_input(const Call& call) {
  const auto a = call.scalar<vx_size>(2, VX_TYPE_SIZE), b = call.scalar<vx_size>(3, VX_TYPE_SIZE);
  require(std::max(a, b) < tensor_shape(call, 0).dims.size(), VX_ERROR_INVALID_VALUE,
          "its input has no such dimension");
  return Layout(call[0]).transposed(a, b);
}

// A matrix of the product, with x first.
Layout operand(const Call& call, size_t index) {
  const auto p =
      call.scalar<vx_tensor_matrix_multiply_params_t>(3, VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS);
  const vx_bool transposed[] = {p.transpose_input1, p.transpose_input2, p.transpose_input3};
  require_same_type(tensor_shape(call, index), call[0].shape);
  require(call[index].shape.dims.size() == 2, VX_ERROR_INVALID_DIMENSION,
          "its tensors must have 2 dimensions");
  return Layout(call[index]).transposed(0, transposed[index] ? 1 : 0);
}

void validate_product(const Call& call) {
  const Shape& type = call[0].shape;
  require(type.fixed_point == (type.element == VX_TYPE_INT16 ? 8 : 0), VX_ERROR_INVALID_TYPE,
          "the fixed point must be 8 for VX_TYPE_INT16, and 0 for bytes");
  const Layout left = operand(call, 0), right = operand(call, 1);
  const std::vector dims{right.dims[0], left.dims[1]};
  require(left.dims[0] == right.dims[1], VX_ERROR_INVALID_DIMENSION,
          "the first matrix must have as many columns as the second has rows");
  require(!call.has(2) || operand(call, 2).dims == dims, VX_ERROR_INVALID_DIMENSION,
          "the third matrix must have the size of the product");
  require(type.element == VX_TYPE_INT16 || left.dims[0] <= 32768, VX_ERROR_INVALID_DIMENSION,
          "a sum of products of bytes has at most 32768 terms");
  output_tensor(call, 4, type, dims);
}

// Copies a factor to rows of whole words, padded with zeros to whole blocks of rows.
uint32_t add_padded_copy(Steps& steps, const Layout& factor, int32_t words, size_t block) {
  const uint32_t padded = steps.scratch((factor.dims[1] + block) * words * sizeof(uint32_t));
  add_strided_copy(steps, factor, padded, {factor.first.pixel_bytes, words * sizeof(uint32_t)});
  return padded;
}

void lower_product(const Call& call, Steps& steps) {
  const Layout left = operand(call, 0), right = operand(call, 1).transposed(0, 1), output(call[4]);
  args::Product product{};
  product.words = (left.dims[0] * left.first.pixel_bytes + 3) / 4;
  product.left = add_padded_copy(steps, left, product.words, args::kProductRows);
  product.right = add_padded_copy(steps, right, product.words, args::kProductColumns);
  product.width = output.dims[0];
  product.height = output.dims[1];
  product.output = {steps.write(call[4]), int32_t(output.strides[0]), int32_t(output.strides[1])};
  if (call.has(2)) {
    const Layout addend = operand(call, 2);
    product.addend = {steps.read(call[2]), int32_t(addend.strides[0]), int32_t(addend.strides[1])};
  } else {
    product.addend = {steps.scratch(sizeof(int16_t)), 0, 0};
  }
  steps.add(
      WholeStep{"multiply_matrices_" + element_name(call[0].shape.element), bytes_of(product)});
}

void validate_bilateral(const Call& call) {
  const Shape& input = tensor_shape(call, 0);
  require(input.element != VX_TYPE_INT8, VX_ERROR_INVALID_TYPE,
          "its tensors must be of VX_TYPE_INT16 or _UINT8");
  require(input.dims.size() == 2 || (input.dims.size() == 3 && input.dims[0] <= 3),
          VX_ERROR_INVALID_DIMENSION,
          "its input must be [width, height], or [channels, width, height] with 1 to 3 channels");
  output_tensor(call, 4, input, input.dims);
}

args::Bilateral bilateral_weights(const Call& call, Steps& steps, int32_t radius) {
  const double space = real(call, 2), range = real(call, 3);
  require(space > 0 && range > 0 && range <= 1e4, VX_ERROR_INVALID_VALUE,
          "both sigmas must be above 0, and that of the values at most 10000");
  std::vector<args::WeightedTap> taps;
  for (int32_t dy = -radius; dy <= radius; ++dy) {
    for (int32_t dx = -radius; dx <= radius; ++dx) {
      const int square = dx * dx + dy * dy;
      if (square == 0 || square > radius * radius) continue;
      taps.push_back({dx, dy, float(std::exp(-square / (2 * space * space)))});
    }
  }
  // Beyond 7 sigmas a neighbour counts for nothing, which the last entry says.
  std::vector<float> weights(7 * range + 2);
  for (size_t k = 0; k + 1 < weights.size(); ++k)
    weights[k] = std::exp(-0.5 * std::pow(k / range, 2));
  return {constant(steps, taps),
          int32_t(taps.size()),
          constant(steps, weights),
          int32_t(weights.size() - 1),
          0,
          0};
}

// The planes of a bilateral filter's input. The conformance suite has a tensor of [1, width,
// height] compare each element and the two after it, as if they were three channels.
std::vector<Plane> channels_of(Steps& steps, const Layout& input) {
  if (input.dims.size() == 2) return {dense_input(steps, input).plane()};
  const bool overlapping = input.dims[0] == 1;
  std::vector<Plane> channels;
  for (size_t k = 0; k < input.dims[0]; ++k) {
    const Layout channel = temporary_like(steps, input.slice(k), 2);
    add_copy(steps, input.slice(k), channel);
    channels.push_back(channel.plane());
  }
  while (overlapping && channels.size() < 3) {
    channels.push_back(channels.back());
    channels.back().offset += input.first.pixel_bytes;
  }
  return channels;
}

void lower_bilateral(const Call& call, Steps& steps) {
  const uint32_t radius =
      choice(call, 1, {3, 5, 7, 9}, "the diameter must be 3, 5, 7 or 9", VX_TYPE_INT32) / 2;
  const Layout output(call[4]);
  RowStep step{"bilateral_" + element_name(call[0].shape.element)};
  for (const Plane& channel : channels_of(steps, call[0])) {
    step.inputs.push_back({channel, radius, radius, call.border()});
  }
  std::vector<Layout> targets, results;
  if (output.dims.size() == 2) targets.push_back(output);
  for (size_t k = 0; output.dims.size() == 3 && k < output.dims[0]; ++k)
    targets.push_back(output.slice(k));
  for (const Layout& target : targets) {
    results.push_back(dense_output(steps, target));
    step.outputs.push_back({results.back().plane()});
  }
  args::Bilateral bilateral = bilateral_weights(call, steps, radius);
  bilateral.channels = step.inputs.size();
  bilateral.outputs = targets.size();
  step.arguments = bytes_of(bilateral);
  step.cost = 25 + bilateral.count * (5 + 6.0 * bilateral.channels);
  steps.add(step);
  for (size_t k = 0; k < targets.size(); ++k) add_copy(steps, results[k], targets[k]);
}

}  // namespace

Builtins tensor_kernels() {
  const std::vector with_policy{kInTensor, kInTensor, kInScalar, kOutTensor};
  const std::vector with_three{kInTensor, kInScalar, kInScalar, kInScalar, kOutTensor};
  return {
      {VX_KERNEL_TENSOR_ADD, "org.khronos.openvx.tensor_add", with_policy, validate_tensor_pair<3>,
       [](const Call& call, Steps& steps) { lower_tensor_sum("add", call, steps); }},
      {VX_KERNEL_TENSOR_SUBTRACT, "org.khronos.openvx.tensor_subtract", with_policy,
       validate_tensor_pair<3>,
       [](const Call& call, Steps& steps) { lower_tensor_sum("subtract", call, steps); }},
      {VX_KERNEL_TENSOR_MULTIPLY,
       "org.khronos.openvx.tensor_multiply",
       {kInTensor, kInTensor, kInScalar, kInScalar, kInScalar, kOutTensor},
       validate_tensor_pair<5>,
       lower_tensor_multiply},
      {VX_KERNEL_TENSOR_TABLE_LOOKUP,
       "org.khronos.openvx.tensor_table_lookup",
       {kInTensor, in(VX_TYPE_LUT), kOutTensor},
       validate_tensor_look_up,
       [](const Call& call, Steps& steps) {
         add_elementwise(call, steps, 1, 2, [&] { return look_up_step(call[1], steps); });
       }},
      {VX_KERNEL_TENSOR_CONVERT_DEPTH, "org.khronos.openvx.tensor_convert_depth", with_three,
       validate_tensor_depth, lower_tensor_depth},
      {VX_KERNEL_TENSOR_TRANSPOSE,
       "org.khronos.openvx.tensor_transpose",
       {kInTensor, kOutTensor, kInScalar, kInScalar},
       [](const Call& call) { output_tensor(call, 1, call[0].shape, transposed_input(call).dims); },
       [](const Call& call, Steps& steps) { add_copy(steps, transposed_input(call), call[1]); }},
      {VX_KERNEL_TENSOR_MATRIX_MULTIPLY,
       "org.khronos.openvx.tensor_matrix_multiply",
       {kInTensor, kInTensor, optional(kInTensor), kInScalar, kOutTensor},
       validate_product,
       lower_product},
      {VX_KERNEL_BILATERAL_FILTER, "org.khronos.openvx.bilateral_filter", with_three,
       validate_bilateral, lower_bilateral},
  };
}

}  // namespace paag::vx
