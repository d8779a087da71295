// The attributes of data objects, and of the meta formats that stand for them in validators.
#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

// Calls `use` with the attribute's field and a value of the type that the API gives it. False if
// the attribute is no part of a shape.
template <class AnyShape, class Use>
bool visit_field(AnyShape& shape, vx_enum attribute, Use use) {
  switch (attribute) {
    case VX_IMAGE_WIDTH:
    case VX_PYRAMID_WIDTH:
    case VX_REMAP_DESTINATION_WIDTH:
      return use(shape.width, vx_uint32{});
    case VX_IMAGE_HEIGHT:
    case VX_PYRAMID_HEIGHT:
    case VX_REMAP_DESTINATION_HEIGHT:
      return use(shape.height, vx_uint32{});
    case VX_MATRIX_COLUMNS:
    case VX_CONVOLUTION_COLUMNS:
      return use(shape.width, vx_size{});
    case VX_MATRIX_ROWS:
    case VX_CONVOLUTION_ROWS:
      return use(shape.height, vx_size{});
    case VX_IMAGE_FORMAT:
    case VX_PYRAMID_FORMAT:
    case VX_THRESHOLD_INPUT_FORMAT:
      return use(shape.format, vx_df_image{});
    case VX_THRESHOLD_OUTPUT_FORMAT:
      return use(shape.output_format, vx_df_image{});
    case VX_SCALAR_TYPE:
    case VX_ARRAY_ITEMTYPE:
    case VX_LUT_TYPE:
    case VX_MATRIX_TYPE:
    case VX_THRESHOLD_TYPE:
    case VX_TENSOR_DATA_TYPE:
    case VX_OBJECT_ARRAY_ITEMTYPE:
    case VX_DELAY_TYPE:
      return use(shape.element, vx_enum{});
    case VX_PYRAMID_LEVELS:
    case VX_ARRAY_CAPACITY:
    case VX_LUT_COUNT:
    case VX_DISTRIBUTION_BINS:
    case VX_OBJECT_ARRAY_NUMITEMS:
    case VX_DELAY_SLOTS:
      return use(shape.count, vx_size{});
    case VX_PYRAMID_SCALE:
      return use(shape.scale, vx_float32{});
    case VX_DISTRIBUTION_OFFSET:
      return use(shape.offset, vx_int32{});
    case VX_DISTRIBUTION_RANGE:
      return use(shape.range, vx_uint32{});
    case VX_REMAP_SOURCE_WIDTH:
      return use(shape.source_width, vx_uint32{});
    case VX_REMAP_SOURCE_HEIGHT:
      return use(shape.source_height, vx_uint32{});
    case VX_TENSOR_FIXED_POINT_POSITION:
      return use(shape.fixed_point, vx_int8{});
    default:
      return false;
  }
}

void check_kind(const Shape& shape, vx_enum attribute) {
  if (static_cast<vx_enum>(VX_TYPE(attribute)) != shape.type) Attribute::refuse_unknown();
}

bool query_shape(const Shape& shape, vx_enum attribute, const Attribute& answer) {
  check_kind(shape, attribute);
  if (attribute == VX_TENSOR_NUMBER_OF_DIMS) {
    answer.put<vx_size>(shape.dims.size());
  } else if (attribute == VX_TENSOR_DIMS) {
    answer.put_list(shape.dims.data(), shape.dims.size() * sizeof(vx_size));
  } else {
    return visit_field(shape, attribute, [&]<class T>(auto field, T) {
      answer.put<T>(field);
      return true;
    });
  }
  return true;
}

void query_data(const Data& data, vx_enum attribute, const Attribute& answer) {
  const Shape& shape = data.shape;
  if (query_shape(shape, attribute, answer)) return;
  switch (attribute) {
    case VX_IMAGE_PLANES:
      return answer.put<vx_size>(data.planes.size());
    case VX_IMAGE_SPACE:
      return answer.put<vx_enum>(data.color_space);
    case VX_IMAGE_RANGE:
      return answer.put<vx_enum>(data.channel_range);
    case VX_IMAGE_MEMORY_TYPE:
      return answer.put<vx_enum>(!data.planes.empty() && data.planes[0].storage->application
                                     ? VX_MEMORY_TYPE_HOST
                                     : VX_MEMORY_TYPE_NONE);
    case VX_IMAGE_IS_UNIFORM:
      return answer.put<vx_bool>(data.uniform.has_value());
    case VX_IMAGE_UNIFORM_VALUE:
      require(data.uniform.has_value(), VX_ERROR_NOT_SUPPORTED, "the image is not uniform");
      return answer.put<vx_pixel_value_t>(*data.uniform);
    case VX_ARRAY_NUMITEMS:
      return answer.put<vx_size>(data.storage ? data.read<paag_vx_array>().count : 0);
    case VX_ARRAY_ITEMSIZE:
      return answer.put<vx_size>(data.context->size_of(shape.element));
    case VX_LUT_SIZE:
    case VX_MATRIX_SIZE:
    case VX_DISTRIBUTION_SIZE:
      return answer.put<vx_size>(data.storage->size());
    case VX_LUT_OFFSET:
      return answer.put<vx_uint32>(data.lut_offset());
    case VX_DISTRIBUTION_DIMENSIONS:
      return answer.put<vx_size>(1);
    case VX_DISTRIBUTION_WINDOW:
      return answer.put<vx_uint32>(shape.range % shape.count ? 0 : shape.range / shape.count);
    case VX_MATRIX_ORIGIN:
      return answer.put<vx_coordinates2d_t>(data.origin);
    case VX_MATRIX_PATTERN:
      return answer.put<vx_enum>(data.pattern);
    case VX_CONVOLUTION_SCALE:
      return answer.put<vx_uint32>(data.convolution_scale());
    case VX_CONVOLUTION_SIZE:
      return answer.put<vx_size>(shape.width * shape.height * sizeof(int16_t));
    default:
      Attribute::refuse_unknown();
  }
}

vx_status query(const void* handle, vx_enum type, vx_enum attribute, const Attribute& answer,
                const char* function = __builtin_FUNCTION()) {
  return guarded(
      handle, [&] { query_data(data_object(handle, type), attribute, answer); }, function);
}

void set_tensor_dims(Shape& shape, const void* value, size_t size) {
  const size_t given = size / sizeof(vx_size);
  require(value && given >= 1 && given >= shape.dims.size(), VX_ERROR_INVALID_PARAMETERS,
          "the tensor has more dimensions than are given");
  const auto* dims = static_cast<const vx_size*>(value);
  shape.dims.assign(dims, dims + (shape.dims.empty() ? given : shape.dims.size()));
}

}  // namespace
}  // namespace paag::vx

using namespace paag::vx;

vx_status vxQueryMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, void* value,
                                     vx_size size) {
  return guarded(meta, [&] {
    const auto& asked = object<MetaFormat>(meta);
    const Attribute answer(value, size);
    if (attribute == VX_VALID_RECT_CALLBACK) {
      return answer.put<vx_kernel_image_valid_rectangle_f>(asked.valid_region);
    }
    if (!query_shape(asked.shape, attribute, answer)) Attribute::refuse_unknown();
  });
}

vx_status vxSetMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, const void* value,
                                   vx_size size) {
  return guarded(meta, [&] {
    auto& changed = object<MetaFormat>(meta);
    const Attribute given(value, size);
    if (attribute == VX_VALID_RECT_CALLBACK) {
      changed.valid_region = given.get<vx_kernel_image_valid_rectangle_f>();
      return;
    }
    require(static_cast<vx_enum>(VX_TYPE(attribute)) == changed.shape.type, VX_ERROR_INVALID_TYPE,
            "the attribute is of another type of object");
    if (attribute == VX_TENSOR_DIMS) return set_tensor_dims(changed.shape, value, size);
    if (attribute == VX_TENSOR_NUMBER_OF_DIMS) {
      require(given.get<vx_size>() <= kMostTensorRank, VX_ERROR_INVALID_PARAMETERS,
              "a tensor has 1 to 6 dimensions");
      return changed.shape.dims.resize(given.get<vx_size>());
    }
    const auto assign = [&]<class T>(auto& field, T) {
      field = given.get<T>();
      return true;
    };
    if (!visit_field(changed.shape, attribute, assign)) Attribute::refuse_unknown();
  });
}

vx_status vxSetMetaFormatFromReference(vx_meta_format meta, vx_reference exemplar) {
  return guarded(meta, [&] {
    object<MetaFormat>(meta).shape = data_object(exemplar, VX_TYPE_REFERENCE).shape;
  });
}

vx_status vxQueryImage(vx_image handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_IMAGE, attribute, {value, size});
}

vx_status vxQueryScalar(vx_scalar handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_SCALAR, attribute, {value, size});
}

vx_status vxQueryArray(vx_array handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_ARRAY, attribute, {value, size});
}

vx_status vxQueryLUT(vx_lut handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_LUT, attribute, {value, size});
}

vx_status vxQueryDistribution(vx_distribution handle, vx_enum attribute, void* value,
                              vx_size size) {
  return query(handle, VX_TYPE_DISTRIBUTION, attribute, {value, size});
}

vx_status vxQueryThreshold(vx_threshold handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_THRESHOLD, attribute, {value, size});
}

vx_status vxQueryMatrix(vx_matrix handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_MATRIX, attribute, {value, size});
}

vx_status vxQueryConvolution(vx_convolution handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_CONVOLUTION, attribute, {value, size});
}

vx_status vxQueryRemap(vx_remap handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_REMAP, attribute, {value, size});
}

vx_status vxQueryTensor(vx_tensor handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_TENSOR, attribute, {value, size});
}

vx_status vxQueryPyramid(vx_pyramid handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_PYRAMID, attribute, {value, size});
}

vx_status vxQueryObjectArray(vx_object_array handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_OBJECT_ARRAY, attribute, {value, size});
}

vx_status vxQueryDelay(vx_delay handle, vx_enum attribute, void* value, vx_size size) {
  return query(handle, VX_TYPE_DELAY, attribute, {value, size});
}
