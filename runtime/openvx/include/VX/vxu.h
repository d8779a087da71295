/* Running one built-in kernel at once. Link with -lvxu. */
#ifndef PAAG_VXU_H
#define PAAG_VXU_H

#include <VX/vx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Pixel by pixel */

vx_status vxuAbsDiff(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuAdd(vx_context context, vx_image a, vx_image b, vx_enum overflow, vx_image result);
vx_status vxuSubtract(vx_context context, vx_image a, vx_image b, vx_enum overflow,
                      vx_image result);
vx_status vxuMultiply(vx_context context, vx_image a, vx_image b, vx_float32 scale,
                      vx_enum overflow, vx_enum rounding, vx_image result);
vx_status vxuWeightedAverage(vx_context context, vx_image a, vx_scalar weight_of_a, vx_image b,
                             vx_image result);
vx_status vxuMin(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuMax(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuAnd(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuOr(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuXor(vx_context context, vx_image a, vx_image b, vx_image result);
vx_status vxuNot(vx_context context, vx_image source, vx_image result);
vx_status vxuMagnitude(vx_context context, vx_image dx, vx_image dy, vx_image result);
vx_status vxuPhase(vx_context context, vx_image dx, vx_image dy, vx_image result);
vx_status vxuThreshold(vx_context context, vx_image source, vx_threshold threshold,
                       vx_image result);
vx_status vxuTableLookup(vx_context context, vx_image source, vx_lut table, vx_image result);
vx_status vxuConvertDepth(vx_context context, vx_image source, vx_image result, vx_enum overflow,
                          vx_int32 shift);
vx_status vxuColorConvert(vx_context context, vx_image source, vx_image result);
vx_status vxuChannelExtract(vx_context context, vx_image source, vx_enum channel, vx_image result);
vx_status vxuChannelCombine(vx_context context, vx_image first, vx_image second, vx_image third,
                            vx_image fourth, vx_image result);

/* Neighbourhoods */

vx_status vxuBox3x3(vx_context context, vx_image source, vx_image result);
vx_status vxuGaussian3x3(vx_context context, vx_image source, vx_image result);
vx_status vxuMedian3x3(vx_context context, vx_image source, vx_image result);
vx_status vxuErode3x3(vx_context context, vx_image source, vx_image result);
vx_status vxuDilate3x3(vx_context context, vx_image source, vx_image result);
vx_status vxuSobel3x3(vx_context context, vx_image source, vx_image dx, vx_image dy);
vx_status vxuConvolve(vx_context context, vx_image source, vx_convolution weights, vx_image result);
vx_status vxuNonLinearFilter(vx_context context, vx_enum function, vx_image source, vx_matrix mask,
                             vx_image result);
vx_status vxuNonMaxSuppression(vx_context context, vx_image source, vx_image mask, vx_int32 window,
                               vx_image result);
vx_status vxuLBP(vx_context context, vx_image source, vx_enum format, vx_int8 window,
                 vx_image result);
vx_status vxuMatchTemplate(vx_context context, vx_image source, vx_image pattern, vx_enum metric,
                           vx_image result);

/* Geometry and pyramids */

vx_status vxuScaleImage(vx_context context, vx_image source, vx_image result,
                        vx_enum interpolation);
vx_status vxuHalfScaleGaussian(vx_context context, vx_image source, vx_image result,
                               vx_int32 window);
vx_status vxuWarpAffine(vx_context context, vx_image source, vx_matrix matrix,
                        vx_enum interpolation, vx_image result);
vx_status vxuWarpPerspective(vx_context context, vx_image source, vx_matrix matrix,
                             vx_enum interpolation, vx_image result);
vx_status vxuRemap(vx_context context, vx_image source, vx_remap table, vx_enum interpolation,
                   vx_image result);
vx_status vxuGaussianPyramid(vx_context context, vx_image source, vx_pyramid result);
vx_status vxuLaplacianPyramid(vx_context context, vx_image source, vx_pyramid details,
                              vx_image smallest);
vx_status vxuLaplacianReconstruct(vx_context context, vx_pyramid details, vx_image smallest,
                                  vx_image result);

/* Statistics */

vx_status vxuHistogram(vx_context context, vx_image source, vx_distribution result);
vx_status vxuEqualizeHist(vx_context context, vx_image source, vx_image result);
vx_status vxuIntegralImage(vx_context context, vx_image source, vx_image result);
vx_status vxuMeanStdDev(vx_context context, vx_image source, vx_float32* mean,
                        vx_float32* deviation);
vx_status vxuMinMaxLoc(vx_context context, vx_image source, vx_scalar least, vx_scalar greatest,
                       vx_array least_places, vx_array greatest_places, vx_scalar least_count,
                       vx_scalar greatest_count);

/* Features */

vx_status vxuCannyEdgeDetector(vx_context context, vx_image source, vx_threshold hysteresis,
                               vx_int32 gradient_window, vx_enum norm, vx_image edges);
vx_status vxuFastCorners(vx_context context, vx_image source, vx_scalar strength, vx_bool suppress,
                         vx_array corners, vx_scalar count);
vx_status vxuHarrisCorners(vx_context context, vx_image source, vx_scalar strength,
                           vx_scalar distance, vx_scalar sensitivity, vx_int32 gradient_window,
                           vx_int32 block_window, vx_array corners, vx_scalar count);
vx_status vxuOpticalFlowPyrLK(vx_context context, vx_pyramid before, vx_pyramid after,
                              vx_array points, vx_array estimates, vx_array tracked,
                              vx_enum termination, vx_scalar epsilon, vx_scalar iterations,
                              vx_scalar use_estimates, vx_size window);
vx_status vxuHoughLinesP(vx_context context, vx_image source, const vx_hough_lines_p_t* settings,
                         vx_array lines, vx_scalar count);
vx_status vxuHOGCells(vx_context context, vx_image source, vx_int32 cell_width,
                      vx_int32 cell_height, vx_int32 bin_count, vx_tensor magnitudes,
                      vx_tensor bins);
vx_status vxuHOGFeatures(vx_context context, vx_image source, vx_tensor magnitudes, vx_tensor bins,
                         const vx_hog_t* settings, vx_size settings_size, vx_tensor features);

/* Tensors */

vx_status vxuTensorAdd(vx_context context, vx_tensor a, vx_tensor b, vx_enum overflow,
                       vx_tensor result);
vx_status vxuTensorSubtract(vx_context context, vx_tensor a, vx_tensor b, vx_enum overflow,
                            vx_tensor result);
vx_status vxuTensorMultiply(vx_context context, vx_tensor a, vx_tensor b, vx_scalar scale,
                            vx_enum overflow, vx_enum rounding, vx_tensor result);
vx_status vxuTensorTableLookup(vx_context context, vx_tensor source, vx_lut table,
                               vx_tensor result);
vx_status vxuTensorTranspose(vx_context context, vx_tensor source, vx_tensor result,
                             vx_size one_axis, vx_size other_axis);
vx_status vxuTensorConvertDepth(vx_context context, vx_tensor source, vx_enum overflow,
                                vx_scalar divisor, vx_scalar offset, vx_tensor result);
vx_status vxuTensorMatrixMultiply(vx_context context, vx_tensor a, vx_tensor b, vx_tensor addend,
                                  const vx_tensor_matrix_multiply_params_t* transposes,
                                  vx_tensor result);
vx_status vxuBilateralFilter(vx_context context, vx_tensor source, vx_int32 diameter,
                             vx_float32 space_sigma, vx_float32 value_sigma, vx_tensor result);

/* Any object */

vx_status vxuCopy(vx_context context, vx_reference source, vx_reference result);

#ifdef __cplusplus
}
#endif

#endif
