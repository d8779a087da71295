/* Numbers, handles, structures and callbacks. */
#ifndef PAAG_VX_TYPES_H
#define PAAG_VX_TYPES_H

#include <VX/vx_attributes.h>
#include <VX/vx_enums.h>
#include <stddef.h>
#include <stdint.h>

#ifndef VX_API_ENTRY
#define VX_API_ENTRY
#endif
#ifndef VX_API_CALL
#define VX_API_CALL
#endif
#ifndef VX_CALLBACK
#define VX_CALLBACK
#endif

#define VX_MAX_IMPLEMENTATION_NAME 64
#define VX_MAX_REFERENCE_NAME 64
#define VX_MAX_KERNEL_NAME 256
#define VX_MAX_LOG_MESSAGE_LEN 1024

#define VX_FMT_REF "%p"
#define VX_FMT_SIZE "%zu"

#define VX_SCALE_UNITY 1024u
#define VX_SCALE_PYRAMID_HALF 0.5f
#define VX_SCALE_PYRAMID_ORB 0.8408964f

/* Building enumerators, and taking them apart */

#define VX_ENUM_BASE(vendor, kind) ((int32_t)((uint32_t)(vendor) << 20 | (uint32_t)(kind) << 12))
#define VX_KERNEL_BASE(vendor, library) VX_ENUM_BASE(vendor, library)
#define VX_ATTRIBUTE_BASE(vendor, type) \
  ((int32_t)((uint32_t)(vendor) << 20 | (uint32_t)(type) << 8))

#define VX_VENDOR_MASK 0xfff00000u
#define VX_TYPE_MASK 0xfff00u
#define VX_ATTRIBUTE_ID_MASK 0xffu
#define VX_ENUM_TYPE_MASK 0xff000u
#define VX_ENUM_MASK 0xfffu
#define VX_LIBRARY_MASK VX_ENUM_TYPE_MASK
#define VX_KERNEL_MASK VX_ENUM_MASK

#define VX_VENDOR(value) ((uint32_t)(value) >> 20)
#define VX_TYPE(value) ((uint32_t)(value) >> 8 & 0xfffu)
#define VX_ENUM_TYPE(value) ((uint32_t)(value) >> 12 & 0xffu)
#define VX_LIBRARY(value) VX_ENUM_TYPE(value)

/* Numbers */

typedef char vx_char;
typedef int8_t vx_int8;
typedef int16_t vx_int16;
typedef int32_t vx_int32;
typedef int64_t vx_int64;
typedef uint8_t vx_uint8;
typedef uint16_t vx_uint16;
typedef uint32_t vx_uint32;
typedef uint64_t vx_uint64;
typedef float vx_float32;
typedef double vx_float64;
typedef size_t vx_size;
typedef uintptr_t vx_map_id;
typedef uint32_t vx_bitfield, vx_df_image;
typedef int32_t vx_enum, vx_bool, vx_status, vx_action;

/* Handles. Their tags are part of the names of C++ functions that take them. */

typedef struct _vx_array* vx_array;
typedef struct _vx_context* vx_context;
typedef struct _vx_convolution* vx_convolution;
typedef struct _vx_delay* vx_delay;
typedef struct _vx_distribution* vx_distribution;
typedef struct _vx_graph* vx_graph;
typedef struct _vx_image* vx_image;
typedef struct _vx_kernel* vx_kernel;
typedef struct _vx_lut* vx_lut;
typedef struct _vx_matrix* vx_matrix;
typedef struct _vx_meta_format* vx_meta_format;
typedef struct _vx_node* vx_node;
typedef struct _vx_object_array* vx_object_array;
typedef struct _vx_parameter* vx_parameter;
typedef struct _vx_pyramid* vx_pyramid;
typedef struct _vx_reference* vx_reference;
typedef struct _vx_remap* vx_remap;
typedef struct _vx_scalar* vx_scalar;
typedef struct _vx_tensor_t* vx_tensor;
typedef struct _vx_threshold* vx_threshold;

/* Geometry */

typedef struct _vx_coordinates2d_t {
  vx_uint32 x, y;
} vx_coordinates2d_t;

typedef struct _vx_coordinates3d_t {
  vx_uint32 x, y, z;
} vx_coordinates3d_t;

typedef struct _vx_coordinates2df_t {
  vx_float32 x, y;
} vx_coordinates2df_t;

typedef struct _vx_rectangle_t {
  vx_uint32 start_x, start_y, end_x, end_y;
} vx_rectangle_t;

typedef struct _vx_line2d_t {
  vx_float32 start_x, start_y, end_x, end_y;
} vx_line2d_t;

typedef struct _vx_keypoint_t {
  vx_int32 x, y;
  vx_float32 strength, scale, orientation;
  vx_int32 tracking_status;
  vx_float32 error;
} vx_keypoint_t;

/* Pixels */

typedef union _vx_pixel_value_t {
  vx_uint8 RGB[3], RGBX[4], YUV[3];
  vx_bool U1;
  vx_uint8 U8;
  vx_uint16 U16;
  vx_int16 S16;
  vx_uint32 U32;
  vx_int32 S32;
  vx_uint8 reserved[16];
} vx_pixel_value_t;

typedef struct _vx_border_t {
  vx_enum mode;
  vx_pixel_value_t constant_value;
} vx_border_t;

typedef struct _vx_imagepatch_addressing_t {
  vx_uint32 dim_x, dim_y;
  vx_int32 stride_x, stride_y;
  vx_uint32 scale_x, scale_y, step_x;
  vx_uint16 step_y, stride_x_bits;
} vx_imagepatch_addressing_t;

#define VX_IMAGEPATCH_ADDR_INIT {0, 0, 0, 0, 0, 0, 0, 0, 0}

/* Parameters of kernels */

typedef struct _vx_hough_lines_p_t {
  vx_float32 rho, theta;
  vx_int32 threshold, line_length, line_gap;
  vx_float32 theta_max, theta_min;
} vx_hough_lines_p_t;

typedef struct _vx_tensor_matrix_multiply_params_t {
  vx_bool transpose_input1, transpose_input2, transpose_input3;
} vx_tensor_matrix_multiply_params_t;

typedef struct {
  vx_int32 cell_width, cell_height;
  vx_int32 block_width, block_height, block_stride;
  vx_int32 num_bins;
  vx_int32 window_width, window_height, window_stride;
  vx_float32 threshold;
} vx_hog_t;

typedef struct _vx_kernel_info_t {
  vx_enum enumeration;
  vx_char name[VX_MAX_KERNEL_NAME];
} vx_kernel_info_t;

/* Nanoseconds of simulated time. */
typedef struct _vx_perf_t {
  vx_uint64 tmp, beg, end, sum, avg, min, num, max;
} vx_perf_t;

#define VX_PERF_INIT {0, 0, 0, 0, 0, 0, 0, 0}

/* Callbacks */

typedef vx_action (*vx_nodecomplete_f)(vx_node node);
typedef void (*vx_log_callback_f)(vx_context context, vx_reference about, vx_status status,
                                  const vx_char* text);
typedef vx_status (*vx_publish_kernels_f)(vx_context context);
typedef vx_publish_kernels_f vx_unpublish_kernels_f;
typedef vx_status (*vx_kernel_f)(vx_node node, const vx_reference* parameters, vx_uint32 count);
typedef vx_kernel_f vx_kernel_initialize_f, vx_kernel_deinitialize_f;
typedef vx_status (*vx_kernel_validate_f)(vx_node node, const vx_reference* parameters,
                                          vx_uint32 count, vx_meta_format* outputs);
typedef vx_status (*vx_kernel_image_valid_rectangle_f)(vx_node node, vx_uint32 index,
                                                       const vx_rectangle_t* const* inputs,
                                                       vx_rectangle_t* const* outputs);

#endif
