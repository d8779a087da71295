/* The data objects. */
#ifndef PAAG_VX_DATA_H
#define PAAG_VX_DATA_H

#include <VX/vx_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Images */

vx_image vxCreateImage(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format);
vx_image vxCreateVirtualImage(vx_graph graph, vx_uint32 width, vx_uint32 height,
                              vx_df_image format);
vx_status vxReleaseImage(vx_image* image);
vx_status vxQueryImage(vx_image image, vx_enum attribute, void* value, vx_size size);
vx_status vxSetImageAttribute(vx_image image, vx_enum attribute, const void* value, vx_size size);
vx_image vxCreateUniformImage(vx_context context, vx_uint32 width, vx_uint32 height,
                              vx_df_image format, const vx_pixel_value_t* value);
vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t* area);
vx_image vxCreateImageFromChannel(vx_image parent, vx_enum channel);
vx_image vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                 const vx_imagepatch_addressing_t* layouts, void* const* planes,
                                 vx_enum memory);
vx_status vxSwapImageHandle(vx_image image, void* const* planes, void** former_planes,
                            vx_size count);
vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t* value);
vx_status vxGetValidRegionImage(vx_image image, vx_rectangle_t* area);
vx_status vxSetImageValidRectangle(vx_image image, const vx_rectangle_t* area);
vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t* area, vx_uint32 plane,
                           const vx_imagepatch_addressing_t* layout, void* pixels, vx_enum usage,
                           vx_enum memory);
vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t* area, vx_uint32 plane,
                          vx_map_id* id, vx_imagepatch_addressing_t* layout, void** pixels,
                          vx_enum usage, vx_enum memory, vx_uint32 flags);
vx_status vxUnmapImagePatch(vx_image image, vx_map_id id);
void* vxFormatImagePatchAddress1d(void* pixels, vx_uint32 index,
                                  const vx_imagepatch_addressing_t* layout);
void* vxFormatImagePatchAddress2d(void* pixels, vx_uint32 x, vx_uint32 y,
                                  const vx_imagepatch_addressing_t* layout);

/* Scalars */

vx_scalar vxCreateScalar(vx_context context, vx_enum type, const void* value);
vx_scalar vxCreateVirtualScalar(vx_graph graph, vx_enum type);
vx_status vxReleaseScalar(vx_scalar* scalar);
vx_status vxQueryScalar(vx_scalar scalar, vx_enum attribute, void* value, vx_size size);
vx_scalar vxCreateScalarWithSize(vx_context context, vx_enum type, const void* value, vx_size size);
vx_status vxCopyScalar(vx_scalar scalar, void* value, vx_enum usage, vx_enum memory);
vx_status vxCopyScalarWithSize(vx_scalar scalar, vx_size size, void* value, vx_enum usage,
                               vx_enum memory);

/* Arrays */

vx_array vxCreateArray(vx_context context, vx_enum type, vx_size capacity);
vx_array vxCreateVirtualArray(vx_graph graph, vx_enum type, vx_size capacity);
vx_status vxReleaseArray(vx_array* array);
vx_status vxQueryArray(vx_array array, vx_enum attribute, void* value, vx_size size);
vx_status vxAddArrayItems(vx_array array, vx_size count, const void* items, vx_size stride);
vx_status vxTruncateArray(vx_array array, vx_size count);
vx_status vxCopyArrayRange(vx_array array, vx_size start, vx_size end, vx_size stride, void* items,
                           vx_enum usage, vx_enum memory);
vx_status vxMapArrayRange(vx_array array, vx_size start, vx_size end, vx_map_id* id,
                          vx_size* stride, void** items, vx_enum usage, vx_enum memory,
                          vx_uint32 flags);
vx_status vxUnmapArrayRange(vx_array array, vx_map_id id);

#define vxFormatArrayPointer(items, index, stride) ((vx_uint8*)(items) + (index) * (stride))
#define vxArrayItem(type, items, index, stride) (*(type*)vxFormatArrayPointer(items, index, stride))

/* Look-up tables */

vx_lut vxCreateLUT(vx_context context, vx_enum type, vx_size count);
vx_lut vxCreateVirtualLUT(vx_graph graph, vx_enum type, vx_size count);
vx_status vxReleaseLUT(vx_lut* lut);
vx_status vxQueryLUT(vx_lut lut, vx_enum attribute, void* value, vx_size size);
vx_status vxCopyLUT(vx_lut lut, void* entries, vx_enum usage, vx_enum memory);
vx_status vxMapLUT(vx_lut lut, vx_map_id* id, void** entries, vx_enum usage, vx_enum memory,
                   vx_bitfield flags);
vx_status vxUnmapLUT(vx_lut lut, vx_map_id id);

/* Distributions */

vx_distribution vxCreateDistribution(vx_context context, vx_size bins, vx_int32 offset,
                                     vx_uint32 range);
vx_distribution vxCreateVirtualDistribution(vx_graph graph, vx_size bins, vx_int32 offset,
                                            vx_uint32 range);
vx_status vxReleaseDistribution(vx_distribution* distribution);
vx_status vxQueryDistribution(vx_distribution distribution, vx_enum attribute, void* value,
                              vx_size size);
vx_status vxCopyDistribution(vx_distribution distribution, void* entries, vx_enum usage,
                             vx_enum memory);
vx_status vxMapDistribution(vx_distribution distribution, vx_map_id* id, void** entries,
                            vx_enum usage, vx_enum memory, vx_bitfield flags);
vx_status vxUnmapDistribution(vx_distribution distribution, vx_map_id id);

/* Thresholds */

vx_threshold vxCreateThresholdForImage(vx_context context, vx_enum kind, vx_df_image input,
                                       vx_df_image output);
vx_threshold vxCreateVirtualThresholdForImage(vx_graph graph, vx_enum kind, vx_df_image input,
                                              vx_df_image output);
vx_status vxReleaseThreshold(vx_threshold* threshold);
vx_status vxQueryThreshold(vx_threshold threshold, vx_enum attribute, void* value, vx_size size);
vx_status vxSetThresholdAttribute(vx_threshold threshold, vx_enum attribute, const void* value,
                                  vx_size size);
vx_status vxCopyThresholdValue(vx_threshold threshold, vx_pixel_value_t* value, vx_enum usage,
                               vx_enum memory);
vx_status vxCopyThresholdRange(vx_threshold threshold, vx_pixel_value_t* lower,
                               vx_pixel_value_t* upper, vx_enum usage, vx_enum memory);
vx_status vxCopyThresholdOutput(vx_threshold threshold, vx_pixel_value_t* if_true,
                                vx_pixel_value_t* if_false, vx_enum usage, vx_enum memory);

/* Matrices */

vx_matrix vxCreateMatrix(vx_context context, vx_enum type, vx_size columns, vx_size rows);
vx_matrix vxCreateVirtualMatrix(vx_graph graph, vx_enum type, vx_size columns, vx_size rows);
vx_status vxReleaseMatrix(vx_matrix* matrix);
vx_status vxQueryMatrix(vx_matrix matrix, vx_enum attribute, void* value, vx_size size);
vx_matrix vxCreateMatrixFromPattern(vx_context context, vx_enum pattern, vx_size columns,
                                    vx_size rows);
vx_matrix vxCreateMatrixFromPatternAndOrigin(vx_context context, vx_enum pattern, vx_size columns,
                                             vx_size rows, vx_size origin_x, vx_size origin_y);
vx_status vxCopyMatrix(vx_matrix matrix, void* entries, vx_enum usage, vx_enum memory);

/* Convolutions */

vx_convolution vxCreateConvolution(vx_context context, vx_size columns, vx_size rows);
vx_convolution vxCreateVirtualConvolution(vx_graph graph, vx_size columns, vx_size rows);
vx_status vxReleaseConvolution(vx_convolution* convolution);
vx_status vxQueryConvolution(vx_convolution convolution, vx_enum attribute, void* value,
                             vx_size size);
vx_status vxSetConvolutionAttribute(vx_convolution convolution, vx_enum attribute,
                                    const void* value, vx_size size);
vx_status vxCopyConvolutionCoefficients(vx_convolution convolution, void* entries, vx_enum usage,
                                        vx_enum memory);

/* Remaps */

vx_remap vxCreateRemap(vx_context context, vx_uint32 source_width, vx_uint32 source_height,
                       vx_uint32 width, vx_uint32 height);
vx_remap vxCreateVirtualRemap(vx_graph graph, vx_uint32 source_width, vx_uint32 source_height,
                              vx_uint32 width, vx_uint32 height);
vx_status vxReleaseRemap(vx_remap* remap);
vx_status vxQueryRemap(vx_remap remap, vx_enum attribute, void* value, vx_size size);
vx_status vxCopyRemapPatch(vx_remap remap, const vx_rectangle_t* area, vx_size stride, void* points,
                           vx_enum type, vx_enum usage, vx_enum memory);
vx_status vxMapRemapPatch(vx_remap remap, const vx_rectangle_t* area, vx_map_id* id,
                          vx_size* stride, void** points, vx_enum type, vx_enum usage,
                          vx_enum memory);
vx_status vxUnmapRemapPatch(vx_remap remap, vx_map_id id);

/* Tensors */

vx_tensor vxCreateTensor(vx_context context, vx_size rank, const vx_size* dims, vx_enum type,
                         vx_int8 fixed_point);
vx_tensor vxCreateVirtualTensor(vx_graph graph, vx_size rank, const vx_size* dims, vx_enum type,
                                vx_int8 fixed_point);
vx_status vxReleaseTensor(vx_tensor* tensor);
vx_status vxQueryTensor(vx_tensor tensor, vx_enum attribute, void* value, vx_size size);
vx_tensor vxCreateTensorFromView(vx_tensor tensor, vx_size rank, const vx_size* start,
                                 const vx_size* end);
vx_tensor vxCreateTensorFromHandle(vx_context context, vx_size rank, const vx_size* dims,
                                   vx_enum type, vx_int8 fixed_point, const vx_size* strides,
                                   void* elements, vx_enum memory);
vx_object_array vxCreateImageObjectArrayFromTensor(vx_tensor tensor, const vx_rectangle_t* area,
                                                   vx_size count, vx_size jump, vx_df_image format);
vx_status vxSwapTensorHandle(vx_tensor tensor, void* elements, void** former_elements);
vx_status vxCopyTensorPatch(vx_tensor tensor, vx_size rank, const vx_size* start,
                            const vx_size* end, const vx_size* strides, void* elements,
                            vx_enum usage, vx_enum memory);
vx_status vxMapTensorPatch(vx_tensor tensor, vx_size rank, const vx_size* start, const vx_size* end,
                           vx_map_id* id, vx_size* strides, void** elements, vx_enum usage,
                           vx_enum memory);
vx_status vxUnmapTensorPatch(vx_tensor tensor, vx_map_id id);

/* Pyramids */

vx_pyramid vxCreatePyramid(vx_context context, vx_size levels, vx_float32 scale, vx_uint32 width,
                           vx_uint32 height, vx_df_image format);
vx_pyramid vxCreateVirtualPyramid(vx_graph graph, vx_size levels, vx_float32 scale, vx_uint32 width,
                                  vx_uint32 height, vx_df_image format);
vx_status vxReleasePyramid(vx_pyramid* pyramid);
vx_status vxQueryPyramid(vx_pyramid pyramid, vx_enum attribute, void* value, vx_size size);
vx_image vxGetPyramidLevel(vx_pyramid pyramid, vx_uint32 level);

/* Object arrays */

vx_object_array vxCreateObjectArray(vx_context context, vx_reference exemplar, vx_size count);
vx_object_array vxCreateVirtualObjectArray(vx_graph graph, vx_reference exemplar, vx_size count);
vx_status vxReleaseObjectArray(vx_object_array* array);
vx_status vxQueryObjectArray(vx_object_array array, vx_enum attribute, void* value, vx_size size);
vx_reference vxGetObjectArrayItem(vx_object_array array, vx_uint32 index);

/* Delays */

vx_delay vxCreateDelay(vx_context context, vx_reference exemplar, vx_size slots);
vx_status vxReleaseDelay(vx_delay* delay);
vx_status vxQueryDelay(vx_delay delay, vx_enum attribute, void* value, vx_size size);
vx_reference vxGetReferenceFromDelay(vx_delay delay, vx_int32 age);
vx_status vxAgeDelay(vx_delay delay);

#ifdef __cplusplus
}
#endif

#endif
