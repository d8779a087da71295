// The immediate functions. Each runs a graph of one node, under the context's immediate border.
#include <VX/vxu.h>

namespace {

template <class Handle>
vx_status status_of(Handle handle) {
  return vxGetStatus(reinterpret_cast<vx_reference>(handle));
}

template <class Make, class... Arguments>
vx_status run(vx_context context, Make make, Arguments... arguments) {
  vx_border_t border;
  vx_status status = vxQueryContext(context, VX_CONTEXT_IMMEDIATE_BORDER, &border, sizeof border);
  if (status != VX_SUCCESS) return status;
  vx_graph graph = vxCreateGraph(context);
  vx_node node = make(graph, arguments...);
  status = node ? status_of(node) : VX_ERROR_INVALID_PARAMETERS;
  if (status == VX_SUCCESS) {
    vxSetNodeAttribute(node, VX_NODE_BORDER, &border, sizeof border);
    status = vxProcessGraph(graph);
    vxReleaseNode(&node);
  }
  vxReleaseGraph(&graph);
  return status;
}

// For what a node takes as a scalar, and its immediate function as a number.
class Scalar {
 public:
  Scalar(vx_context context, vx_enum type, const void* value)
      : handle_(vxCreateScalar(context, type, value)) {}
  Scalar(const Scalar&) = delete;
  Scalar& operator=(const Scalar&) = delete;
  ~Scalar() { vxReleaseScalar(&handle_); }

  vx_scalar get() const { return handle_; }
  void read(void* value) const {
    if (value) vxCopyScalar(handle_, value, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
  }

 private:
  vx_scalar handle_;
};

}  // namespace

vx_status vxuAbsDiff(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxAbsDiffNode, a, b, result);
}

vx_status vxuAdd(vx_context context, vx_image a, vx_image b, vx_enum overflow, vx_image result) {
  return run(context, vxAddNode, a, b, overflow, result);
}

vx_status vxuSubtract(vx_context context, vx_image a, vx_image b, vx_enum overflow,
                      vx_image result) {
  return run(context, vxSubtractNode, a, b, overflow, result);
}

vx_status vxuMultiply(vx_context context, vx_image a, vx_image b, vx_float32 scale,
                      vx_enum overflow, vx_enum rounding, vx_image result) {
  return run(context, vxMultiplyNode, a, b, Scalar(context, VX_TYPE_FLOAT32, &scale).get(),
             overflow, rounding, result);
}

vx_status vxuWeightedAverage(vx_context context, vx_image a, vx_scalar weight_of_a, vx_image b,
                             vx_image result) {
  return run(context, vxWeightedAverageNode, a, weight_of_a, b, result);
}

vx_status vxuMin(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxMinNode, a, b, result);
}

vx_status vxuMax(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxMaxNode, a, b, result);
}

vx_status vxuAnd(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxAndNode, a, b, result);
}

vx_status vxuOr(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxOrNode, a, b, result);
}

vx_status vxuXor(vx_context context, vx_image a, vx_image b, vx_image result) {
  return run(context, vxXorNode, a, b, result);
}

vx_status vxuNot(vx_context context, vx_image source, vx_image result) {
  return run(context, vxNotNode, source, result);
}

vx_status vxuMagnitude(vx_context context, vx_image dx, vx_image dy, vx_image result) {
  return run(context, vxMagnitudeNode, dx, dy, result);
}

vx_status vxuPhase(vx_context context, vx_image dx, vx_image dy, vx_image result) {
  return run(context, vxPhaseNode, dx, dy, result);
}

vx_status vxuThreshold(vx_context context, vx_image source, vx_threshold threshold,
                       vx_image result) {
  return run(context, vxThresholdNode, source, threshold, result);
}

vx_status vxuTableLookup(vx_context context, vx_image source, vx_lut table, vx_image result) {
  return run(context, vxTableLookupNode, source, table, result);
}

vx_status vxuConvertDepth(vx_context context, vx_image source, vx_image result, vx_enum overflow,
                          vx_int32 shift) {
  return run(context, vxConvertDepthNode, source, result, overflow,
             Scalar(context, VX_TYPE_INT32, &shift).get());
}

vx_status vxuColorConvert(vx_context context, vx_image source, vx_image result) {
  return run(context, vxColorConvertNode, source, result);
}

vx_status vxuChannelExtract(vx_context context, vx_image source, vx_enum channel, vx_image result) {
  return run(context, vxChannelExtractNode, source, channel, result);
}

vx_status vxuChannelCombine(vx_context context, vx_image first, vx_image second, vx_image third,
                            vx_image fourth, vx_image result) {
  return run(context, vxChannelCombineNode, first, second, third, fourth, result);
}

vx_status vxuBox3x3(vx_context context, vx_image source, vx_image result) {
  return run(context, vxBox3x3Node, source, result);
}

vx_status vxuGaussian3x3(vx_context context, vx_image source, vx_image result) {
  return run(context, vxGaussian3x3Node, source, result);
}

vx_status vxuMedian3x3(vx_context context, vx_image source, vx_image result) {
  return run(context, vxMedian3x3Node, source, result);
}

vx_status vxuErode3x3(vx_context context, vx_image source, vx_image result) {
  return run(context, vxErode3x3Node, source, result);
}

vx_status vxuDilate3x3(vx_context context, vx_image source, vx_image result) {
  return run(context, vxDilate3x3Node, source, result);
}

vx_status vxuSobel3x3(vx_context context, vx_image source, vx_image dx, vx_image dy) {
  return run(context, vxSobel3x3Node, source, dx, dy);
}

vx_status vxuConvolve(vx_context context, vx_image source, vx_convolution weights,
                      vx_image result) {
  return run(context, vxConvolveNode, source, weights, result);
}

vx_status vxuNonLinearFilter(vx_context context, vx_enum function, vx_image source, vx_matrix mask,
                             vx_image result) {
  return run(context, vxNonLinearFilterNode, function, source, mask, result);
}

vx_status vxuNonMaxSuppression(vx_context context, vx_image source, vx_image mask, vx_int32 window,
                               vx_image result) {
  return run(context, vxNonMaxSuppressionNode, source, mask, window, result);
}

vx_status vxuLBP(vx_context context, vx_image source, vx_enum format, vx_int8 window,
                 vx_image result) {
  return run(context, vxLBPNode, source, format, window, result);
}

vx_status vxuMatchTemplate(vx_context context, vx_image source, vx_image pattern, vx_enum metric,
                           vx_image result) {
  return run(context, vxMatchTemplateNode, source, pattern, metric, result);
}

vx_status vxuScaleImage(vx_context context, vx_image source, vx_image result,
                        vx_enum interpolation) {
  return run(context, vxScaleImageNode, source, result, interpolation);
}

vx_status vxuHalfScaleGaussian(vx_context context, vx_image source, vx_image result,
                               vx_int32 window) {
  return run(context, vxHalfScaleGaussianNode, source, result, window);
}

vx_status vxuWarpAffine(vx_context context, vx_image source, vx_matrix matrix,
                        vx_enum interpolation, vx_image result) {
  return run(context, vxWarpAffineNode, source, matrix, interpolation, result);
}

vx_status vxuWarpPerspective(vx_context context, vx_image source, vx_matrix matrix,
                             vx_enum interpolation, vx_image result) {
  return run(context, vxWarpPerspectiveNode, source, matrix, interpolation, result);
}

vx_status vxuRemap(vx_context context, vx_image source, vx_remap table, vx_enum interpolation,
                   vx_image result) {
  return run(context, vxRemapNode, source, table, interpolation, result);
}

vx_status vxuGaussianPyramid(vx_context context, vx_image source, vx_pyramid result) {
  return run(context, vxGaussianPyramidNode, source, result);
}

vx_status vxuLaplacianPyramid(vx_context context, vx_image source, vx_pyramid details,
                              vx_image smallest) {
  return run(context, vxLaplacianPyramidNode, source, details, smallest);
}

vx_status vxuLaplacianReconstruct(vx_context context, vx_pyramid details, vx_image smallest,
                                  vx_image result) {
  return run(context, vxLaplacianReconstructNode, details, smallest, result);
}

vx_status vxuHistogram(vx_context context, vx_image source, vx_distribution result) {
  return run(context, vxHistogramNode, source, result);
}

vx_status vxuEqualizeHist(vx_context context, vx_image source, vx_image result) {
  return run(context, vxEqualizeHistNode, source, result);
}

vx_status vxuIntegralImage(vx_context context, vx_image source, vx_image result) {
  return run(context, vxIntegralImageNode, source, result);
}

vx_status vxuMeanStdDev(vx_context context, vx_image source, vx_float32* mean,
                        vx_float32* deviation) {
  const vx_float32 zero = 0;
  const Scalar first(context, VX_TYPE_FLOAT32, &zero), second(context, VX_TYPE_FLOAT32, &zero);
  const vx_status status = run(context, vxMeanStdDevNode, source, first.get(), second.get());
  if (status != VX_SUCCESS) return status;
  first.read(mean);
  second.read(deviation);
  return VX_SUCCESS;
}

vx_status vxuMinMaxLoc(vx_context context, vx_image source, vx_scalar least, vx_scalar greatest,
                       vx_array least_places, vx_array greatest_places, vx_scalar least_count,
                       vx_scalar greatest_count) {
  return run(context, vxMinMaxLocNode, source, least, greatest, least_places, greatest_places,
             least_count, greatest_count);
}

vx_status vxuCannyEdgeDetector(vx_context context, vx_image source, vx_threshold hysteresis,
                               vx_int32 gradient_window, vx_enum norm, vx_image edges) {
  return run(context, vxCannyEdgeDetectorNode, source, hysteresis, gradient_window, norm, edges);
}

vx_status vxuFastCorners(vx_context context, vx_image source, vx_scalar strength, vx_bool suppress,
                         vx_array corners, vx_scalar count) {
  return run(context, vxFastCornersNode, source, strength, suppress, corners, count);
}

vx_status vxuHarrisCorners(vx_context context, vx_image source, vx_scalar strength,
                           vx_scalar distance, vx_scalar sensitivity, vx_int32 gradient_window,
                           vx_int32 block_window, vx_array corners, vx_scalar count) {
  return run(context, vxHarrisCornersNode, source, strength, distance, sensitivity, gradient_window,
             block_window, corners, count);
}

vx_status vxuOpticalFlowPyrLK(vx_context context, vx_pyramid before, vx_pyramid after,
                              vx_array points, vx_array estimates, vx_array tracked,
                              vx_enum termination, vx_scalar epsilon, vx_scalar iterations,
                              vx_scalar use_estimates, vx_size window) {
  return run(context, vxOpticalFlowPyrLKNode, before, after, points, estimates, tracked,
             termination, epsilon, iterations, use_estimates, window);
}

vx_status vxuHoughLinesP(vx_context context, vx_image source, const vx_hough_lines_p_t* settings,
                         vx_array lines, vx_scalar count) {
  return run(context, vxHoughLinesPNode, source, settings, lines, count);
}

vx_status vxuHOGCells(vx_context context, vx_image source, vx_int32 cell_width,
                      vx_int32 cell_height, vx_int32 bin_count, vx_tensor magnitudes,
                      vx_tensor bins) {
  return run(context, vxHOGCellsNode, source, cell_width, cell_height, bin_count, magnitudes, bins);
}

vx_status vxuHOGFeatures(vx_context context, vx_image source, vx_tensor magnitudes, vx_tensor bins,
                         const vx_hog_t* settings, vx_size settings_size, vx_tensor features) {
  return run(context, vxHOGFeaturesNode, source, magnitudes, bins, settings, settings_size,
             features);
}

vx_status vxuTensorAdd(vx_context context, vx_tensor a, vx_tensor b, vx_enum overflow,
                       vx_tensor result) {
  return run(context, vxTensorAddNode, a, b, overflow, result);
}

vx_status vxuTensorSubtract(vx_context context, vx_tensor a, vx_tensor b, vx_enum overflow,
                            vx_tensor result) {
  return run(context, vxTensorSubtractNode, a, b, overflow, result);
}

vx_status vxuTensorMultiply(vx_context context, vx_tensor a, vx_tensor b, vx_scalar scale,
                            vx_enum overflow, vx_enum rounding, vx_tensor result) {
  return run(context, vxTensorMultiplyNode, a, b, scale, overflow, rounding, result);
}

vx_status vxuTensorTableLookup(vx_context context, vx_tensor source, vx_lut table,
                               vx_tensor result) {
  return run(context, vxTensorTableLookupNode, source, table, result);
}

vx_status vxuTensorTranspose(vx_context context, vx_tensor source, vx_tensor result,
                             vx_size one_axis, vx_size other_axis) {
  return run(context, vxTensorTransposeNode, source, result, one_axis, other_axis);
}

vx_status vxuTensorConvertDepth(vx_context context, vx_tensor source, vx_enum overflow,
                                vx_scalar divisor, vx_scalar offset, vx_tensor result) {
  return run(context, vxTensorConvertDepthNode, source, overflow, divisor, offset, result);
}

vx_status vxuTensorMatrixMultiply(vx_context context, vx_tensor a, vx_tensor b, vx_tensor addend,
                                  const vx_tensor_matrix_multiply_params_t* transposes,
                                  vx_tensor result) {
  return run(context, vxTensorMatrixMultiplyNode, a, b, addend, transposes, result);
}

vx_status vxuBilateralFilter(vx_context context, vx_tensor source, vx_int32 diameter,
                             vx_float32 space_sigma, vx_float32 value_sigma, vx_tensor result) {
  return run(context, vxBilateralFilterNode, source, diameter, space_sigma, value_sigma, result);
}

vx_status vxuCopy(vx_context context, vx_reference source, vx_reference result) {
  return run(context, vxCopyNode, source, result);
}
