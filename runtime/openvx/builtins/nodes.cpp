// The functions that make nodes. What they take by value becomes a scalar.
#include <VX/vx.h>

#include <initializer_list>

namespace {

struct Argument {
  template <class Handle>
  Argument(Handle* handle) : reference(reinterpret_cast<vx_reference>(handle)) {}
  template <class T>
  Argument(vx_enum type, const T* value) : type(type), value(value), size(sizeof(T)) {}

  vx_reference reference = nullptr;
  vx_enum type = VX_TYPE_INVALID;
  const void* value = nullptr;
  vx_size size = 0;
};

vx_status set_parameter(vx_context context, vx_node node, vx_uint32 index,
                        const Argument& argument) {
  if (argument.reference) return vxSetParameterByIndex(node, index, argument.reference);
  if (!argument.value) return VX_SUCCESS;  // verification says whether it was optional
  vx_scalar scalar = vxCreateScalarWithSize(context, argument.type, argument.value, argument.size);
  const vx_status status = vxSetParameterByIndex(node, index, Argument(scalar).reference);
  vxReleaseScalar(&scalar);
  return status;
}

vx_node make_node(vx_graph graph, vx_enum id, std::initializer_list<Argument> arguments) {
  vx_context context = vxGetContext(Argument(graph).reference);
  vx_kernel kernel = vxGetKernelByEnum(context, id);
  vx_node node = vxCreateGenericNode(graph, kernel);
  vxReleaseKernel(&kernel);
  if (vxGetStatus(Argument(node).reference) != VX_SUCCESS) return node;
  vx_uint32 index = 0;
  for (const Argument& argument : arguments) {
    if (set_parameter(context, node, index++, argument) == VX_SUCCESS) continue;
    vxRemoveNode(&node);
    return nullptr;
  }
  return node;
}

}  // namespace

vx_node vxAbsDiffNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_ABSDIFF, {a, b, result});
}

vx_node vxAddNode(vx_graph graph, vx_image a, vx_image b, vx_enum overflow, vx_image result) {
  return make_node(graph, VX_KERNEL_ADD, {a, b, {VX_TYPE_ENUM, &overflow}, result});
}

vx_node vxSubtractNode(vx_graph graph, vx_image a, vx_image b, vx_enum overflow, vx_image result) {
  return make_node(graph, VX_KERNEL_SUBTRACT, {a, b, {VX_TYPE_ENUM, &overflow}, result});
}

vx_node vxMultiplyNode(vx_graph graph, vx_image a, vx_image b, vx_scalar scale, vx_enum overflow,
                       vx_enum rounding, vx_image result) {
  return make_node(graph, VX_KERNEL_MULTIPLY,
                   {a, b, scale, {VX_TYPE_ENUM, &overflow}, {VX_TYPE_ENUM, &rounding}, result});
}

vx_node vxWeightedAverageNode(vx_graph graph, vx_image a, vx_scalar weight_of_a, vx_image b,
                              vx_image result) {
  return make_node(graph, VX_KERNEL_WEIGHTED_AVERAGE, {a, weight_of_a, b, result});
}

vx_node vxMinNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_MIN, {a, b, result});
}

vx_node vxMaxNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_MAX, {a, b, result});
}

vx_node vxAndNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_AND, {a, b, result});
}

vx_node vxOrNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_OR, {a, b, result});
}

vx_node vxXorNode(vx_graph graph, vx_image a, vx_image b, vx_image result) {
  return make_node(graph, VX_KERNEL_XOR, {a, b, result});
}

vx_node vxNotNode(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_NOT, {source, result});
}

vx_node vxMagnitudeNode(vx_graph graph, vx_image dx, vx_image dy, vx_image result) {
  return make_node(graph, VX_KERNEL_MAGNITUDE, {dx, dy, result});
}

vx_node vxPhaseNode(vx_graph graph, vx_image dx, vx_image dy, vx_image result) {
  return make_node(graph, VX_KERNEL_PHASE, {dx, dy, result});
}

vx_node vxThresholdNode(vx_graph graph, vx_image source, vx_threshold threshold, vx_image result) {
  return make_node(graph, VX_KERNEL_THRESHOLD, {source, threshold, result});
}

vx_node vxTableLookupNode(vx_graph graph, vx_image source, vx_lut table, vx_image result) {
  return make_node(graph, VX_KERNEL_TABLE_LOOKUP, {source, table, result});
}

vx_node vxConvertDepthNode(vx_graph graph, vx_image source, vx_image result, vx_enum overflow,
                           vx_scalar shift) {
  return make_node(graph, VX_KERNEL_CONVERTDEPTH,
                   {source, result, {VX_TYPE_ENUM, &overflow}, shift});
}

vx_node vxColorConvertNode(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_COLOR_CONVERT, {source, result});
}

vx_node vxChannelExtractNode(vx_graph graph, vx_image source, vx_enum channel, vx_image result) {
  return make_node(graph, VX_KERNEL_CHANNEL_EXTRACT, {source, {VX_TYPE_ENUM, &channel}, result});
}

vx_node vxChannelCombineNode(vx_graph graph, vx_image first, vx_image second, vx_image third,
                             vx_image fourth, vx_image result) {
  return make_node(graph, VX_KERNEL_CHANNEL_COMBINE, {first, second, third, fourth, result});
}

vx_node vxBox3x3Node(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_BOX_3x3, {source, result});
}

vx_node vxGaussian3x3Node(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_GAUSSIAN_3x3, {source, result});
}

vx_node vxMedian3x3Node(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_MEDIAN_3x3, {source, result});
}

vx_node vxErode3x3Node(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_ERODE_3x3, {source, result});
}

vx_node vxDilate3x3Node(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_DILATE_3x3, {source, result});
}

vx_node vxSobel3x3Node(vx_graph graph, vx_image source, vx_image dx, vx_image dy) {
  return make_node(graph, VX_KERNEL_SOBEL_3x3, {source, dx, dy});
}

vx_node vxConvolveNode(vx_graph graph, vx_image source, vx_convolution weights, vx_image result) {
  return make_node(graph, VX_KERNEL_CUSTOM_CONVOLUTION, {source, weights, result});
}

vx_node vxNonLinearFilterNode(vx_graph graph, vx_enum function, vx_image source, vx_matrix mask,
                              vx_image result) {
  return make_node(graph, VX_KERNEL_NON_LINEAR_FILTER,
                   {{VX_TYPE_ENUM, &function}, source, mask, result});
}

vx_node vxNonMaxSuppressionNode(vx_graph graph, vx_image source, vx_image mask, vx_int32 window,
                                vx_image result) {
  return make_node(graph, VX_KERNEL_NON_MAX_SUPPRESSION,
                   {source, mask, {VX_TYPE_INT32, &window}, result});
}

vx_node vxLBPNode(vx_graph graph, vx_image source, vx_enum format, vx_int8 window,
                  vx_image result) {
  return make_node(graph, VX_KERNEL_LBP,
                   {source, {VX_TYPE_ENUM, &format}, {VX_TYPE_INT8, &window}, result});
}

vx_node vxMatchTemplateNode(vx_graph graph, vx_image source, vx_image pattern, vx_enum metric,
                            vx_image result) {
  return make_node(graph, VX_KERNEL_MATCH_TEMPLATE,
                   {source, pattern, {VX_TYPE_ENUM, &metric}, result});
}

vx_node vxScaleImageNode(vx_graph graph, vx_image source, vx_image result, vx_enum interpolation) {
  return make_node(graph, VX_KERNEL_SCALE_IMAGE, {source, result, {VX_TYPE_ENUM, &interpolation}});
}

vx_node vxHalfScaleGaussianNode(vx_graph graph, vx_image source, vx_image result, vx_int32 window) {
  return make_node(graph, VX_KERNEL_HALFSCALE_GAUSSIAN, {source, result, {VX_TYPE_INT32, &window}});
}

vx_node vxWarpAffineNode(vx_graph graph, vx_image source, vx_matrix matrix, vx_enum interpolation,
                         vx_image result) {
  return make_node(graph, VX_KERNEL_WARP_AFFINE,
                   {source, matrix, {VX_TYPE_ENUM, &interpolation}, result});
}

vx_node vxWarpPerspectiveNode(vx_graph graph, vx_image source, vx_matrix matrix,
                              vx_enum interpolation, vx_image result) {
  return make_node(graph, VX_KERNEL_WARP_PERSPECTIVE,
                   {source, matrix, {VX_TYPE_ENUM, &interpolation}, result});
}

vx_node vxRemapNode(vx_graph graph, vx_image source, vx_remap table, vx_enum interpolation,
                    vx_image result) {
  return make_node(graph, VX_KERNEL_REMAP, {source, table, {VX_TYPE_ENUM, &interpolation}, result});
}

vx_node vxGaussianPyramidNode(vx_graph graph, vx_image source, vx_pyramid result) {
  return make_node(graph, VX_KERNEL_GAUSSIAN_PYRAMID, {source, result});
}

vx_node vxLaplacianPyramidNode(vx_graph graph, vx_image source, vx_pyramid details,
                               vx_image smallest) {
  return make_node(graph, VX_KERNEL_LAPLACIAN_PYRAMID, {source, details, smallest});
}

vx_node vxLaplacianReconstructNode(vx_graph graph, vx_pyramid details, vx_image smallest,
                                   vx_image result) {
  return make_node(graph, VX_KERNEL_LAPLACIAN_RECONSTRUCT, {details, smallest, result});
}

vx_node vxHistogramNode(vx_graph graph, vx_image source, vx_distribution result) {
  return make_node(graph, VX_KERNEL_HISTOGRAM, {source, result});
}

vx_node vxEqualizeHistNode(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_EQUALIZE_HISTOGRAM, {source, result});
}

vx_node vxIntegralImageNode(vx_graph graph, vx_image source, vx_image result) {
  return make_node(graph, VX_KERNEL_INTEGRAL_IMAGE, {source, result});
}

vx_node vxMeanStdDevNode(vx_graph graph, vx_image source, vx_scalar mean, vx_scalar deviation) {
  return make_node(graph, VX_KERNEL_MEAN_STDDEV, {source, mean, deviation});
}

vx_node vxMinMaxLocNode(vx_graph graph, vx_image source, vx_scalar least, vx_scalar greatest,
                        vx_array least_places, vx_array greatest_places, vx_scalar least_count,
                        vx_scalar greatest_count) {
  return make_node(
      graph, VX_KERNEL_MINMAXLOC,
      {source, least, greatest, least_places, greatest_places, least_count, greatest_count});
}

vx_node vxCannyEdgeDetectorNode(vx_graph graph, vx_image source, vx_threshold hysteresis,
                                vx_int32 gradient_window, vx_enum norm, vx_image edges) {
  return make_node(
      graph, VX_KERNEL_CANNY_EDGE_DETECTOR,
      {source, hysteresis, {VX_TYPE_INT32, &gradient_window}, {VX_TYPE_ENUM, &norm}, edges});
}

vx_node vxFastCornersNode(vx_graph graph, vx_image source, vx_scalar strength, vx_bool suppress,
                          vx_array corners, vx_scalar count) {
  return make_node(graph, VX_KERNEL_FAST_CORNERS,
                   {source, strength, {VX_TYPE_BOOL, &suppress}, corners, count});
}

vx_node vxHarrisCornersNode(vx_graph graph, vx_image source, vx_scalar strength, vx_scalar distance,
                            vx_scalar sensitivity, vx_int32 gradient_window, vx_int32 block_window,
                            vx_array corners, vx_scalar count) {
  return make_node(graph, VX_KERNEL_HARRIS_CORNERS,
                   {source,
                    strength,
                    distance,
                    sensitivity,
                    {VX_TYPE_INT32, &gradient_window},
                    {VX_TYPE_INT32, &block_window},
                    corners,
                    count});
}

vx_node vxOpticalFlowPyrLKNode(vx_graph graph, vx_pyramid before, vx_pyramid after, vx_array points,
                               vx_array estimates, vx_array tracked, vx_enum termination,
                               vx_scalar epsilon, vx_scalar iterations, vx_scalar use_estimates,
                               vx_size window) {
  return make_node(graph, VX_KERNEL_OPTICAL_FLOW_PYR_LK,
                   {before,
                    after,
                    points,
                    estimates,
                    tracked,
                    {VX_TYPE_ENUM, &termination},
                    epsilon,
                    iterations,
                    use_estimates,
                    {VX_TYPE_SIZE, &window}});
}

vx_node vxHoughLinesPNode(vx_graph graph, vx_image source, const vx_hough_lines_p_t* settings,
                          vx_array lines, vx_scalar count) {
  return make_node(graph, VX_KERNEL_HOUGH_LINES_P,
                   {source, {VX_TYPE_HOUGH_LINES_PARAMS, settings}, lines, count});
}

vx_node vxHOGCellsNode(vx_graph graph, vx_image source, vx_int32 cell_width, vx_int32 cell_height,
                       vx_int32 bin_count, vx_tensor magnitudes, vx_tensor bins) {
  return make_node(graph, VX_KERNEL_HOG_CELLS,
                   {source,
                    {VX_TYPE_INT32, &cell_width},
                    {VX_TYPE_INT32, &cell_height},
                    {VX_TYPE_INT32, &bin_count},
                    magnitudes,
                    bins});
}

vx_node vxHOGFeaturesNode(vx_graph graph, vx_image source, vx_tensor magnitudes, vx_tensor bins,
                          const vx_hog_t* settings, vx_size /*settings_size*/, vx_tensor features) {
  return make_node(graph, VX_KERNEL_HOG_FEATURES,
                   {source, magnitudes, bins, {VX_TYPE_HOG_PARAMS, settings}, features});
}

vx_node vxTensorAddNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_enum overflow,
                        vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_ADD, {a, b, {VX_TYPE_ENUM, &overflow}, result});
}

vx_node vxTensorSubtractNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_enum overflow,
                             vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_SUBTRACT, {a, b, {VX_TYPE_ENUM, &overflow}, result});
}

vx_node vxTensorMultiplyNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_scalar scale,
                             vx_enum overflow, vx_enum rounding, vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_MULTIPLY,
                   {a, b, scale, {VX_TYPE_ENUM, &overflow}, {VX_TYPE_ENUM, &rounding}, result});
}

vx_node vxTensorTableLookupNode(vx_graph graph, vx_tensor source, vx_lut table, vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_TABLE_LOOKUP, {source, table, result});
}

vx_node vxTensorTransposeNode(vx_graph graph, vx_tensor source, vx_tensor result, vx_size one_axis,
                              vx_size other_axis) {
  return make_node(graph, VX_KERNEL_TENSOR_TRANSPOSE,
                   {source, result, {VX_TYPE_SIZE, &one_axis}, {VX_TYPE_SIZE, &other_axis}});
}

vx_node vxTensorConvertDepthNode(vx_graph graph, vx_tensor source, vx_enum overflow,
                                 vx_scalar divisor, vx_scalar offset, vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_CONVERT_DEPTH,
                   {source, {VX_TYPE_ENUM, &overflow}, divisor, offset, result});
}

vx_node vxTensorMatrixMultiplyNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_tensor addend,
                                   const vx_tensor_matrix_multiply_params_t* transposes,
                                   vx_tensor result) {
  return make_node(graph, VX_KERNEL_TENSOR_MATRIX_MULTIPLY,
                   {a, b, addend, {VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, transposes}, result});
}

vx_node vxBilateralFilterNode(vx_graph graph, vx_tensor source, vx_int32 diameter,
                              vx_float32 space_sigma, vx_float32 value_sigma, vx_tensor result) {
  return make_node(graph, VX_KERNEL_BILATERAL_FILTER,
                   {source,
                    {VX_TYPE_INT32, &diameter},
                    {VX_TYPE_FLOAT32, &space_sigma},
                    {VX_TYPE_FLOAT32, &value_sigma},
                    result});
}

vx_node vxCopyNode(vx_graph graph, vx_reference source, vx_reference result) {
  return make_node(graph, VX_KERNEL_COPY, {source, result});
}

vx_node vxSelectNode(vx_graph graph, vx_scalar condition, vx_reference if_true,
                     vx_reference if_false, vx_reference result) {
  return make_node(graph, VX_KERNEL_SELECT, {condition, if_true, if_false, result});
}

vx_node vxScalarOperationNode(vx_graph graph, vx_enum operation, vx_scalar a, vx_scalar b,
                              vx_scalar result) {
  return make_node(graph, VX_KERNEL_SCALAR_OPERATION, {{VX_TYPE_ENUM, &operation}, a, b, result});
}
