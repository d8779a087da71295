// Scalars, arrays, LUTs, distributions, thresholds, matrices, convolutions and remaps.
#include <bit>
#include <cmath>

#include "kernels/abi/openvx.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

// Null if the object has no storage, which check_access then refuses.
uint8_t* bytes_at(Data& data, size_t offset = 0) {
  return data.storage ? data.bytes_to_write().data() + offset : nullptr;
}

void copy_bytes(Data& data, void* user, size_t size, vx_enum usage, vx_enum memory) {
  copy_data(data, {bytes_at(data)}, {static_cast<uint8_t*>(user)}, {1, 1, size}, usage, memory);
}

vx_status copy_whole(const void* handle, vx_enum type, void* user, vx_enum usage, vx_enum memory,
                     const char* function = __builtin_FUNCTION()) {
  const auto body = [&] {
    Data& data = data_object(handle, type);
    check_access(data, usage, memory);
    const size_t coefficients = data.shape.width * data.shape.height * sizeof(int16_t);
    copy_bytes(data, user, type == VX_TYPE_CONVOLUTION ? coefficients : data.storage->size(), usage,
               memory);
  };
  return guarded(handle, body, function);
}

vx_status map_whole(const void* handle, vx_enum type, vx_map_id* id, void** entries, vx_enum usage,
                    vx_enum memory, const char* function = __builtin_FUNCTION()) {
  const auto body = [&] {
    Data& data = data_object(handle, type);
    check_access(data, usage, memory);
    begin_map(data, id, entries, bytes_at(data));
  };
  return guarded(handle, body, function);
}

Shape list_shape(vx_enum type, vx_enum element, size_t count) {
  return {.type = type, .element = element, .count = count};
}

Shape grid_shape(vx_enum type, vx_enum element, size_t columns, size_t rows) {
  return {.type = type, .element = element, .width = narrow(columns), .height = narrow(rows)};
}

Shape distribution_shape(size_t bins, int32_t offset, uint32_t range) {
  return {.type = VX_TYPE_DISTRIBUTION, .count = bins, .offset = offset, .range = range};
}

Shape threshold_shape(vx_enum kind, vx_df_image input, vx_df_image output) {
  return {.type = VX_TYPE_THRESHOLD, .format = input, .element = kind, .output_format = output};
}

Shape remap_shape(uint32_t source_width, uint32_t source_height, uint32_t width, uint32_t height) {
  return {.type = VX_TYPE_REMAP,
          .width = width,
          .height = height,
          .source_width = source_width,
          .source_height = source_height};
}

paag_vx_array& header_of(Data& array, vx_enum usage, vx_enum memory = VX_MEMORY_TYPE_HOST) {
  check_access(array, usage, memory);
  return *reinterpret_cast<paag_vx_array*>(bytes_at(array));
}

Grid items_of(Data& array, size_t start, size_t end, size_t available) {
  require(start < end && end <= available, VX_ERROR_INVALID_PARAMETERS,
          "the range is empty, or not within the array");
  return {bytes_at(array, sizeof(paag_vx_array) + start * array.item_bytes),
          static_cast<ptrdiff_t>(array.item_bytes)};
}

Grid user_items(const Data& array, const void* items, size_t stride) {
  require(stride >= array.item_bytes, VX_ERROR_INVALID_PARAMETERS,
          "the stride is less than an item");
  return {static_cast<uint8_t*>(const_cast<void*>(items)), static_cast<ptrdiff_t>(stride)};
}

int32_t value_of(const vx_pixel_value_t& pixel, vx_df_image format) {
  if (format == VX_DF_IMAGE_U8) return pixel.U8;
  if (format == VX_DF_IMAGE_U16) return pixel.U16;
  return format == VX_DF_IMAGE_S16 ? pixel.S16 : pixel.S32;
}

// Copies consecutive fields of a paag_vx_threshold. A `kind` of 0 stands for the two outputs.
void copy_threshold(vx_threshold handle, vx_enum kind,
                    std::initializer_list<vx_pixel_value_t*> values, vx_enum usage,
                    vx_enum memory) {
  Data& threshold = data_object(handle, VX_TYPE_THRESHOLD);
  const bool writes = check_access(threshold, usage, memory);
  require(kind == 0 || kind == threshold.shape.element, VX_ERROR_NOT_COMPATIBLE,
          "the threshold is of the other kind");
  for (const vx_pixel_value_t* value : values) require_pointer(value);
  auto* field = reinterpret_cast<int32_t*>(
      bytes_at(threshold, kind ? 0 : offsetof(paag_vx_threshold, true_value)));
  const vx_df_image format = kind ? threshold.shape.format : threshold.shape.output_format;
  for (vx_pixel_value_t* value : values) {
    if (writes) {
      *field++ = value_of(*value, format);
    } else {
      value->S32 = *field++;
    }
  }
}

bool pattern_has(vx_enum pattern, size_t x, size_t y, size_t columns, size_t rows) {
  if (pattern == VX_PATTERN_CROSS) return x == columns / 2 || y == rows / 2;
  const auto from_centre = [](size_t at, size_t size) { return (2.0 * at + 1 - size) / size; };
  return pattern != VX_PATTERN_DISK ||
         std::hypot(from_centre(x, columns), from_centre(y, rows)) <= 1;
}

Grid points_of(Data& remap, const vx_rectangle_t* area, vx_enum type) {
  check_area(remap, area);
  require(type == VX_TYPE_COORDINATES2DF, VX_ERROR_INVALID_PARAMETERS,
          "a remap holds VX_TYPE_COORDINATES2DF");
  const ptrdiff_t point = sizeof(vx_coordinates2df_t);
  Grid grid{bytes_at(remap), point, point * remap.shape.width};
  grid.first = grid.at(area->start_x, area->start_y);
  return grid;
}

}  // namespace
}  // namespace paag::vx

using namespace paag::vx;

// Scalars

vx_scalar vxCreateScalar(vx_context context, vx_enum type, const void* value) {
  return vxCreateScalarWithSize(context, type, value, SIZE_MAX);
}

vx_scalar vxCreateScalarWithSize(vx_context context, vx_enum type, const void* value,
                                 vx_size size) {
  return handed_out<vx_scalar>(context, [&] {
    Hold<Data> scalar = make_data(context, list_shape(VX_TYPE_SCALAR, type, 0));
    if (value) std::memcpy(bytes_at(*scalar), value, std::min(size, scalar->item_bytes));
    return scalar;
  });
}

vx_scalar vxCreateVirtualScalar(vx_graph graph, vx_enum type) {
  return create<vx_scalar>(graph, list_shape(VX_TYPE_SCALAR, type, 0));
}

vx_status vxCopyScalar(vx_scalar scalar, void* value, vx_enum usage, vx_enum memory) {
  return copy_whole(scalar, VX_TYPE_SCALAR, value, usage, memory);
}

vx_status vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void* value, vx_enum usage,
                               vx_enum memory) {
  return guarded(scalar, [&] {
    Data& data = data_object(scalar, VX_TYPE_SCALAR);
    require(size >= data.item_bytes, VX_ERROR_INVALID_PARAMETERS, "the scalar is larger than that");
    copy_bytes(data, value, data.item_bytes, usage, memory);
  });
}

// Arrays

vx_array vxCreateArray(vx_context context, vx_enum type, vx_size capacity) {
  return create<vx_array>(context, list_shape(VX_TYPE_ARRAY, type, capacity));
}

vx_array vxCreateVirtualArray(vx_graph graph, vx_enum type, vx_size capacity) {
  return create<vx_array>(graph, list_shape(VX_TYPE_ARRAY, type, capacity));
}

vx_status vxAddArrayItems(vx_array array, vx_size count, const void* items, vx_size stride) {
  return guarded(array, [&] {
    Data& data = data_object(array, VX_TYPE_ARRAY);
    paag_vx_array& header = header_of(data, VX_WRITE_ONLY);
    if (count == 0) return;
    require(count <= header.capacity - header.count, VX_FAILURE, "the array has no room for them");
    copy_data(data, items_of(data, header.count, header.count + count, header.capacity),
              user_items(data, items, stride), {count, 1, data.item_bytes}, VX_WRITE_ONLY,
              VX_MEMORY_TYPE_HOST);
    header.count += count;
  });
}

vx_status vxTruncateArray(vx_array array, vx_size count) {
  return guarded(array, [&] {
    paag_vx_array& header = header_of(data_object(array, VX_TYPE_ARRAY), VX_WRITE_ONLY);
    require(count <= header.count, VX_ERROR_INVALID_PARAMETERS, "the array has fewer items");
    header.count = count;
  });
}

vx_status vxCopyArrayRange(vx_array array, vx_size start, vx_size end, vx_size stride, void* items,
                           vx_enum usage, vx_enum memory) {
  return guarded(array, [&] {
    Data& data = data_object(array, VX_TYPE_ARRAY);
    copy_data(data, items_of(data, start, end, header_of(data, usage, memory).count),
              user_items(data, items, stride), {end - start, 1, data.item_bytes}, usage, memory);
  });
}

vx_status vxMapArrayRange(vx_array array, vx_size start, vx_size end, vx_map_id* id,
                          vx_size* stride, void** items, vx_enum usage, vx_enum memory, vx_uint32) {
  return guarded(array, [&] {
    Data& data = data_object(array, VX_TYPE_ARRAY);
    require_pointer(stride);
    begin_map(data, id, items,
              items_of(data, start, end, header_of(data, usage, memory).count).first);
    *stride = data.item_bytes;
  });
}

vx_status vxUnmapArrayRange(vx_array array, vx_map_id id) {
  return end_map(array, VX_TYPE_ARRAY, id);
}

// LUTs and distributions

vx_lut vxCreateLUT(vx_context context, vx_enum type, vx_size count) {
  return create<vx_lut>(context, list_shape(VX_TYPE_LUT, type, count));
}

vx_lut vxCreateVirtualLUT(vx_graph graph, vx_enum type, vx_size count) {
  return create<vx_lut>(graph, list_shape(VX_TYPE_LUT, type, count));
}

vx_status vxCopyLUT(vx_lut lut, void* entries, vx_enum usage, vx_enum memory) {
  return copy_whole(lut, VX_TYPE_LUT, entries, usage, memory);
}

vx_status vxMapLUT(vx_lut lut, vx_map_id* id, void** entries, vx_enum usage, vx_enum memory,
                   vx_bitfield) {
  return map_whole(lut, VX_TYPE_LUT, id, entries, usage, memory);
}

vx_status vxUnmapLUT(vx_lut lut, vx_map_id id) { return end_map(lut, VX_TYPE_LUT, id); }

vx_distribution vxCreateDistribution(vx_context context, vx_size bins, vx_int32 offset,
                                     vx_uint32 range) {
  return create<vx_distribution>(context, distribution_shape(bins, offset, range));
}

vx_distribution vxCreateVirtualDistribution(vx_graph graph, vx_size bins, vx_int32 offset,
                                            vx_uint32 range) {
  return create<vx_distribution>(graph, distribution_shape(bins, offset, range));
}

vx_status vxCopyDistribution(vx_distribution distribution, void* entries, vx_enum usage,
                             vx_enum memory) {
  return copy_whole(distribution, VX_TYPE_DISTRIBUTION, entries, usage, memory);
}

vx_status vxMapDistribution(vx_distribution distribution, vx_map_id* id, void** entries,
                            vx_enum usage, vx_enum memory, vx_bitfield) {
  return map_whole(distribution, VX_TYPE_DISTRIBUTION, id, entries, usage, memory);
}

vx_status vxUnmapDistribution(vx_distribution distribution, vx_map_id id) {
  return end_map(distribution, VX_TYPE_DISTRIBUTION, id);
}

// Thresholds

vx_threshold vxCreateThresholdForImage(vx_context context, vx_enum kind, vx_df_image input,
                                       vx_df_image output) {
  return create<vx_threshold>(context, threshold_shape(kind, input, output));
}

vx_threshold vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum kind, vx_df_image input,
                                              vx_df_image output) {
  return create<vx_threshold>(graph, threshold_shape(kind, input, output));
}

vx_status vxSetThresholdAttribute(vx_threshold threshold, vx_enum, const void*, vx_size) {
  return guarded(threshold, [&] {
    data_object(threshold, VX_TYPE_THRESHOLD);
    Attribute::refuse_unknown();
  });
}

vx_status vxCopyThresholdValue(vx_threshold threshold, vx_pixel_value_t* value, vx_enum usage,
                               vx_enum memory) {
  return guarded(threshold, [&] {
    copy_threshold(threshold, VX_THRESHOLD_TYPE_BINARY, {value}, usage, memory);
  });
}

vx_status vxCopyThresholdRange(vx_threshold threshold, vx_pixel_value_t* lower,
                               vx_pixel_value_t* upper, vx_enum usage, vx_enum memory) {
  return guarded(threshold, [&] {
    copy_threshold(threshold, VX_THRESHOLD_TYPE_RANGE, {lower, upper}, usage, memory);
  });
}

vx_status vxCopyThresholdOutput(vx_threshold threshold, vx_pixel_value_t* if_true,
                                vx_pixel_value_t* if_false, vx_enum usage, vx_enum memory) {
  return guarded(threshold,
                 [&] { copy_threshold(threshold, 0, {if_true, if_false}, usage, memory); });
}

// Matrices and convolutions

vx_matrix vxCreateMatrix(vx_context context, vx_enum type, vx_size columns, vx_size rows) {
  return create<vx_matrix>(context, grid_shape(VX_TYPE_MATRIX, type, columns, rows));
}

vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns, vx_size rows) {
  return create<vx_matrix>(graph, grid_shape(VX_TYPE_MATRIX, type, columns, rows));
}

vx_matrix vxCreateMatrixFromPattern(vx_context context, vx_enum pattern, vx_size columns,
                                    vx_size rows) {
  return vxCreateMatrixFromPatternAndOrigin(context, pattern, columns, rows, columns / 2, rows / 2);
}

vx_matrix vxCreateMatrixFromPatternAndOrigin(vx_context context, vx_enum pattern, vx_size columns,
                                             vx_size rows, vx_size origin_x, vx_size origin_y) {
  return handed_out<vx_matrix>(context, [&] {
    Hold<Data> matrix =
        make_data(context, grid_shape(VX_TYPE_MATRIX, VX_TYPE_UINT8, columns, rows));
    require(pattern >= VX_PATTERN_BOX && pattern <= VX_PATTERN_OTHER && origin_x < columns &&
                origin_y < rows,
            VX_ERROR_INVALID_PARAMETERS, "the pattern is unknown, or the origin outside it");
    matrix->pattern = pattern;
    matrix->origin = {narrow(origin_x), narrow(origin_y)};
    uint8_t* entries = bytes_at(*matrix);
    for (size_t i = 0; i < columns * rows; ++i) {
      entries[i] = pattern_has(pattern, i % columns, i / columns, columns, rows) ? 255 : 0;
    }
    return matrix;
  });
}

vx_status vxCopyMatrix(vx_matrix matrix, void* entries, vx_enum usage, vx_enum memory) {
  return copy_whole(matrix, VX_TYPE_MATRIX, entries, usage, memory);
}

vx_convolution vxCreateConvolution(vx_context context, vx_size columns, vx_size rows) {
  return create<vx_convolution>(context, grid_shape(VX_TYPE_CONVOLUTION, 0, columns, rows));
}

vx_convolution vxCreateVirtualConvolution(vx_graph graph, vx_size columns, vx_size rows) {
  return create<vx_convolution>(graph, grid_shape(VX_TYPE_CONVOLUTION, 0, columns, rows));
}

vx_status vxSetConvolutionAttribute(vx_convolution convolution, vx_enum attribute,
                                    const void* value, vx_size size) {
  return guarded(convolution, [&] {
    Data& data = data_object(convolution, VX_TYPE_CONVOLUTION);
    if (attribute != VX_CONVOLUTION_SCALE) Attribute::refuse_unknown();
    const auto scale = Attribute(value, size).get<vx_uint32>();
    require(std::has_single_bit(scale), VX_ERROR_INVALID_VALUE, "the scale is a power of two");
    std::memcpy(data.bytes_to_write().last(sizeof scale).data(), &scale, sizeof scale);
  });
}

vx_status vxCopyConvolutionCoefficients(vx_convolution convolution, void* entries, vx_enum usage,
                                        vx_enum memory) {
  return copy_whole(convolution, VX_TYPE_CONVOLUTION, entries, usage, memory);
}

// Remaps

vx_remap vxCreateRemap(vx_context context, vx_uint32 source_width, vx_uint32 source_height,
                       vx_uint32 width, vx_uint32 height) {
  return create<vx_remap>(context, remap_shape(source_width, source_height, width, height));
}

vx_remap vxCreateVirtualRemap(vx_graph graph, vx_uint32 source_width, vx_uint32 source_height,
                              vx_uint32 width, vx_uint32 height) {
  return create<vx_remap>(graph, remap_shape(source_width, source_height, width, height));
}

vx_status vxCopyRemapPatch(vx_remap remap, const vx_rectangle_t* area, vx_size stride, void* points,
                           vx_enum type, vx_enum usage, vx_enum memory) {
  return guarded(remap, [&] {
    Data& data = data_object(remap, VX_TYPE_REMAP);
    const Grid own = points_of(data, area, type);
    const GridSize size{area->end_x - area->start_x, area->end_y - area->start_y,
                        sizeof(vx_coordinates2df_t)};
    require(stride >= size.width * size.element_bytes, VX_ERROR_INVALID_PARAMETERS,
            "the stride is less than a row");
    copy_data(data, own,
              {static_cast<uint8_t*>(points), own.stride_x, static_cast<ptrdiff_t>(stride)}, size,
              usage, memory);
  });
}

vx_status vxMapRemapPatch(vx_remap remap, const vx_rectangle_t* area, vx_map_id* id,
                          vx_size* stride, void** points, vx_enum type, vx_enum usage,
                          vx_enum memory) {
  return guarded(remap, [&] {
    Data& data = data_object(remap, VX_TYPE_REMAP);
    check_access(data, usage, memory);
    require_pointer(stride);
    const Grid own = points_of(data, area, type);
    begin_map(data, id, points, own.first);
    *stride = own.stride_y;
  });
}

vx_status vxUnmapRemapPatch(vx_remap remap, vx_map_id id) {
  return end_map(remap, VX_TYPE_REMAP, id);
}
