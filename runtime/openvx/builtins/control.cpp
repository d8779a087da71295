// Copying and selecting any object, and operations on scalars.
#include "runtime/openvx/builtins/layout.h"

namespace paag::vx {
namespace {

void require_alike(const Data& a, const Data& b) {
  Shape shape = a.shape;
  if (shape.type == VX_TYPE_ARRAY) shape.count = b.shape.count;
  require(shape == b.shape, VX_ERROR_INVALID_PARAMETERS,
          "its objects must have the same type and attributes");
  for (size_t k = 0; k < a.items.size(); ++k) require_alike(*a.items[k], *b.items[k]);
}

void copy_valid_regions(const Data& from, Data& to) {
  to.valid = from.valid;
  for (size_t k = 0; k < from.items.size(); ++k) copy_valid_regions(*from.items[k], *to.items[k]);
}

void validate_copy(const Call& call, size_t input, size_t output) {
  const Data& from = call[input];
  Shape shape = from.shape;
  require(shape.type != VX_TYPE_DELAY, VX_ERROR_INVALID_TYPE, "it cannot copy a delay");
  if (shape.type == VX_TYPE_ARRAY) shape.count = std::max(shape.count, call[output].shape.count);
  call.output(output, shape);
  require_alike(from, call[output]);
  copy_valid_regions(from, call[output]);
}

Layout bytes_in(const Data& data) {
  return {{data.storage, data.offset, 0, 1, 1, 1}, {data.bytes().size()}};
}

void add_object_copy(Steps& steps, const Data& from, Data& to) {
  switch (from.shape.type) {
    case VX_TYPE_IMAGE:
      for (size_t k = 0; k < from.planes.size(); ++k) add_copy(steps, from.planes[k], to.planes[k]);
      return;
    case VX_TYPE_PYRAMID:
    case VX_TYPE_OBJECT_ARRAY:
      for (size_t k = 0; k < from.items.size(); ++k)
        add_object_copy(steps, *from.items[k], *to.items[k]);
      return;
    case VX_TYPE_ARRAY:
      return steps.add(WholeStep{
          "copy_array",
          bytes_of(args::ArrayCopy{steps.read(from), steps.write(to), uint32_t(from.item_bytes)})});
    case VX_TYPE_TENSOR:
      return add_copy(steps, Layout(from), Layout(to));
    default:
      return add_copy(steps, bytes_in(from), bytes_in(to));
  }
}

void validate_select(const Call& call) {
  require_alike(call[1], call[2]);
  validate_copy(call, call[1].shape.count < call[2].shape.count ? 2 : 1, 3);
}

bool is_number(vx_enum type) {
  return (type >= VX_TYPE_INT8 && type <= VX_TYPE_UINT32) || type == VX_TYPE_SIZE ||
         type == VX_TYPE_FLOAT32;
}

args::Operation operation_of(const Call& call) {
  const uint32_t index = call.scalar<vx_enum>(0, VX_TYPE_ENUM) - VX_SCALAR_OP_AND;
  static_assert(VX_SCALAR_OP_MAX - VX_SCALAR_OP_AND == int(args::Operation::Max));
  require(index <= uint32_t(args::Operation::Max), VX_ERROR_INVALID_VALUE,
          "the operation must be one of vx_scalar_operation_e");
  return args::Operation(index);
}

void validate_operation(const Call& call) {
  const args::Operation operation = operation_of(call);
  for (const size_t index : {1, 2}) {
    const vx_enum type = call[index].shape.element;
    require(operation <= args::Operation::Nand ? type == VX_TYPE_BOOL : is_number(type),
            VX_ERROR_INVALID_TYPE,
            "logic needs VX_TYPE_BOOL; the rest need integers of up to 32 bits, sizes or floats");
    require(operation != args::Operation::Modulus || type != VX_TYPE_FLOAT32, VX_ERROR_INVALID_TYPE,
            "a modulus needs integers");
  }
  const vx_enum number = call[is_number(call[3].shape.element) ? 3 : 1].shape.element;
  output_scalar(call, 3, operation < args::Operation::Add ? VX_TYPE_BOOL : number);
}

args::Number number_at(uint32_t address, const Data& scalar) {
  const vx_enum type = scalar.shape.element;
  return {address, uint32_t(scalar.item_bytes),
          type == VX_TYPE_INT8 || type == VX_TYPE_INT16 || type == VX_TYPE_INT32,
          type == VX_TYPE_FLOAT32};
}

void lower_operation(const Call& call, Steps& steps) {
  const args::ScalarOperation operation{operation_of(call), number_at(steps.read(call[1]), call[1]),
                                        number_at(steps.read(call[2]), call[2]),
                                        number_at(steps.write(call[3]), call[3])};
  steps.add(WholeStep{"scalar_operation", bytes_of(operation), true});
}

}  // namespace

Builtins control_kernels() {
  const ParameterSpec input = in(VX_TYPE_REFERENCE), output = out(VX_TYPE_REFERENCE);
  return {
      {VX_KERNEL_COPY,
       "org.khronos.openvx.copy",
       {input, output},
       [](const Call& call) { validate_copy(call, 0, 1); },
       [](const Call& call, Steps& steps) { add_object_copy(steps, call[0], call[1]); }},
      {VX_KERNEL_SELECT,
       "org.khronos.openvx.select",
       {kInScalar, input, input, output},
       validate_select,
       [](const Call& call, Steps& steps) {
         add_object_copy(steps, call[call.scalar<vx_bool>(0, VX_TYPE_BOOL) ? 1 : 2], call[3]);
       }},
      {VX_KERNEL_SCALAR_OPERATION,
       "org.khronos.openvx.scalar_operation",
       {kInScalar, kInScalar, kInScalar, kOutScalar},
       validate_operation,
       lower_operation},
  };
}

}  // namespace paag::vx
