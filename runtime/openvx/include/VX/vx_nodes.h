/* Adding the built-in kernels to a graph. */
#ifndef PAAG_VX_NODES_H
#define PAAG_VX_NODES_H

#include <VX/vx_types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Pixel by pixel */

vx_node vxAbsDiffNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxAddNode(vx_graph graph, vx_image a, vx_image b, vx_enum overflow, vx_image result);
vx_node vxSubtractNode(vx_graph graph, vx_image a, vx_image b, vx_enum overflow, vx_image result);
vx_node vxMultiplyNode(vx_graph graph, vx_image a, vx_image b, vx_scalar scale, vx_enum overflow,
                       vx_enum rounding, vx_image result);
vx_node vxWeightedAverageNode(vx_graph graph, vx_image a, vx_scalar weight_of_a, vx_image b,
                              vx_image result);
vx_node vxMinNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxMaxNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxAndNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxOrNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxXorNode(vx_graph graph, vx_image a, vx_image b, vx_image result);
vx_node vxNotNode(vx_graph graph, vx_image source, vx_image result);
vx_node vxMagnitudeNode(vx_graph graph, vx_image dx, vx_image dy, vx_image result);
vx_node vxPhaseNode(vx_graph graph, vx_image dx, vx_image dy, vx_image result);
vx_node vxThresholdNode(vx_graph graph, vx_image source, vx_threshold threshold, vx_image result);
vx_node vxTableLookupNode(vx_graph graph, vx_image source, vx_lut table, vx_image result);
vx_node vxConvertDepthNode(vx_graph graph, vx_image source, vx_image result, vx_enum overflow,
                           vx_scalar shift);
vx_node vxColorConvertNode(vx_graph graph, vx_image source, vx_image result);
vx_node vxChannelExtractNode(vx_graph graph, vx_image source, vx_enum channel, vx_image result);
vx_node vxChannelCombineNode(vx_graph graph, vx_image first, vx_image second, vx_image third,
                             vx_image fourth, vx_image result);

/* Neighbourhoods */

vx_node vxBox3x3Node(vx_graph graph, vx_image source, vx_image result);
vx_node vxGaussian3x3Node(vx_graph graph, vx_image source, vx_image result);
vx_node vxMedian3x3Node(vx_graph graph, vx_image source, vx_image result);
vx_node vxErode3x3Node(vx_graph graph, vx_image source, vx_image result);
vx_node vxDilate3x3Node(vx_graph graph, vx_image source, vx_image result);
vx_node vxSobel3x3Node(vx_graph graph, vx_image source, vx_image dx, vx_image dy);
vx_node vxConvolveNode(vx_graph graph, vx_image source, vx_convolution weights, vx_image result);
vx_node vxNonLinearFilterNode(vx_graph graph, vx_enum function, vx_image source, vx_matrix mask,
                              vx_image result);
vx_node vxNonMaxSuppressionNode(vx_graph graph, vx_image source, vx_image mask, vx_int32 window,
                                vx_image result);
vx_node vxLBPNode(vx_graph graph, vx_image source, vx_enum format, vx_int8 window, vx_image result);
vx_node vxMatchTemplateNode(vx_graph graph, vx_image source, vx_image pattern, vx_enum metric,
                            vx_image result);

/* Geometry and pyramids */

vx_node vxScaleImageNode(vx_graph graph, vx_image source, vx_image result, vx_enum interpolation);
vx_node vxHalfScaleGaussianNode(vx_graph graph, vx_image source, vx_image result, vx_int32 window);
vx_node vxWarpAffineNode(vx_graph graph, vx_image source, vx_matrix matrix, vx_enum interpolation,
                         vx_image result);
vx_node vxWarpPerspectiveNode(vx_graph graph, vx_image source, vx_matrix matrix,
                              vx_enum interpolation, vx_image result);
vx_node vxRemapNode(vx_graph graph, vx_image source, vx_remap table, vx_enum interpolation,
                    vx_image result);
vx_node vxGaussianPyramidNode(vx_graph graph, vx_image source, vx_pyramid result);
vx_node vxLaplacianPyramidNode(vx_graph graph, vx_image source, vx_pyramid details,
                               vx_image smallest);
vx_node vxLaplacianReconstructNode(vx_graph graph, vx_pyramid details, vx_image smallest,
                                   vx_image result);

/* Statistics */

vx_node vxHistogramNode(vx_graph graph, vx_image source, vx_distribution result);
vx_node vxEqualizeHistNode(vx_graph graph, vx_image source, vx_image result);
vx_node vxIntegralImageNode(vx_graph graph, vx_image source, vx_image result);
vx_node vxMeanStdDevNode(vx_graph graph, vx_image source, vx_scalar mean, vx_scalar deviation);
vx_node vxMinMaxLocNode(vx_graph graph, vx_image source, vx_scalar least, vx_scalar greatest,
                        vx_array least_places, vx_array greatest_places, vx_scalar least_count,
                        vx_scalar greatest_count);

/* Features */

vx_node vxCannyEdgeDetectorNode(vx_graph graph, vx_image source, vx_threshold hysteresis,
                                vx_int32 gradient_window, vx_enum norm, vx_image edges);
vx_node vxFastCornersNode(vx_graph graph, vx_image source, vx_scalar strength, vx_bool suppress,
                          vx_array corners, vx_scalar count);
vx_node vxHarrisCornersNode(vx_graph graph, vx_image source, vx_scalar strength, vx_scalar distance,
                            vx_scalar sensitivity, vx_int32 gradient_window, vx_int32 block_window,
                            vx_array corners, vx_scalar count);
vx_node vxOpticalFlowPyrLKNode(vx_graph graph, vx_pyramid before, vx_pyramid after, vx_array points,
                               vx_array estimates, vx_array tracked, vx_enum termination,
                               vx_scalar epsilon, vx_scalar iterations, vx_scalar use_estimates,
                               vx_size window);
vx_node vxHoughLinesPNode(vx_graph graph, vx_image source, const vx_hough_lines_p_t* settings,
                          vx_array lines, vx_scalar count);
vx_node vxHOGCellsNode(vx_graph graph, vx_image source, vx_int32 cell_width, vx_int32 cell_height,
                       vx_int32 bin_count, vx_tensor magnitudes, vx_tensor bins);
vx_node vxHOGFeaturesNode(vx_graph graph, vx_image source, vx_tensor magnitudes, vx_tensor bins,
                          const vx_hog_t* settings, vx_size settings_size, vx_tensor features);

/* Tensors */

vx_node vxTensorAddNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_enum overflow,
                        vx_tensor result);
vx_node vxTensorSubtractNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_enum overflow,
                             vx_tensor result);
vx_node vxTensorMultiplyNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_scalar scale,
                             vx_enum overflow, vx_enum rounding, vx_tensor result);
vx_node vxTensorTableLookupNode(vx_graph graph, vx_tensor source, vx_lut table, vx_tensor result);
vx_node vxTensorTransposeNode(vx_graph graph, vx_tensor source, vx_tensor result, vx_size one_axis,
                              vx_size other_axis);
vx_node vxTensorConvertDepthNode(vx_graph graph, vx_tensor source, vx_enum overflow,
                                 vx_scalar divisor, vx_scalar offset, vx_tensor result);
vx_node vxTensorMatrixMultiplyNode(vx_graph graph, vx_tensor a, vx_tensor b, vx_tensor addend,
                                   const vx_tensor_matrix_multiply_params_t* transposes,
                                   vx_tensor result);
vx_node vxBilateralFilterNode(vx_graph graph, vx_tensor source, vx_int32 diameter,
                              vx_float32 space_sigma, vx_float32 value_sigma, vx_tensor result);

/* Any object */

vx_node vxCopyNode(vx_graph graph, vx_reference source, vx_reference result);
vx_node vxSelectNode(vx_graph graph, vx_scalar condition, vx_reference if_true,
                     vx_reference if_false, vx_reference result);
vx_node vxScalarOperationNode(vx_graph graph, vx_enum operation, vx_scalar a, vx_scalar b,
                              vx_scalar result);

#ifdef __cplusplus
}
#endif

#endif
