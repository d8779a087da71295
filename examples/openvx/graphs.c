#include "graphs.h"

#include "photo.h"

static vx_image between(vx_graph graph, vx_df_image format) {
  return vxCreateVirtualImage(graph, 0, 0, format);
}

static vx_context context_of(vx_graph graph) { return vxGetContext((vx_reference)graph); }

static vx_threshold above(vx_graph graph, vx_uint8 level) {
  vx_threshold threshold = vxCreateThresholdForImage(context_of(graph), VX_THRESHOLD_TYPE_BINARY,
                                                     VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
  vx_pixel_value_t value = {.U8 = level};
  check(vxCopyThresholdValue(threshold, &value, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
  return threshold;
}

static void narrow(vx_graph graph, vx_image wide, vx_int32 shift, vx_image result) {
  vxConvertDepthNode(graph, wide, result, VX_CONVERT_POLICY_SATURATE,
                     vxCreateScalar(context_of(graph), VX_TYPE_INT32, &shift));
}

static void edges(vx_graph graph, vx_image photo, vx_image next_photo, vx_image result) {
  (void)next_photo;
  vx_image smooth = between(graph, VX_DF_IMAGE_U8), strength = between(graph, VX_DF_IMAGE_U8);
  vx_image dx = between(graph, VX_DF_IMAGE_S16), dy = between(graph, VX_DF_IMAGE_S16);
  vx_image magnitude = between(graph, VX_DF_IMAGE_S16);
  vxGaussian3x3Node(graph, photo, smooth);
  vxSobel3x3Node(graph, smooth, dx, dy);
  vxMagnitudeNode(graph, dx, dy, magnitude);
  narrow(graph, magnitude, 1, strength);
  vxThresholdNode(graph, strength, above(graph, 40), result);
}

static void motion(vx_graph graph, vx_image photo, vx_image next_photo, vx_image result) {
  vx_image change = between(graph, VX_DF_IMAGE_U8), moved = between(graph, VX_DF_IMAGE_U8);
  vx_image eroded = between(graph, VX_DF_IMAGE_U8), mask = between(graph, VX_DF_IMAGE_U8);
  vxAbsDiffNode(graph, photo, next_photo, change);
  vxThresholdNode(graph, change, above(graph, 20), moved);
  vxErode3x3Node(graph, moved, eroded);
  vxDilate3x3Node(graph, eroded, mask);
  vxAndNode(graph, next_photo, mask, result);
}

static void sharpen(vx_graph graph, vx_image photo, vx_image next_photo, vx_image result) {
  (void)next_photo;
  vx_image smooth = between(graph, VX_DF_IMAGE_U8), detail = between(graph, VX_DF_IMAGE_S16);
  vx_image doubled = between(graph, VX_DF_IMAGE_S16), sharp = between(graph, VX_DF_IMAGE_S16);
  vxGaussian3x3Node(graph, photo, smooth);
  vxSubtractNode(graph, photo, smooth, VX_CONVERT_POLICY_SATURATE, detail);
  vxAddNode(graph, detail, detail, VX_CONVERT_POLICY_SATURATE, doubled);
  vxAddNode(graph, photo, doubled, VX_CONVERT_POLICY_SATURATE, sharp);
  narrow(graph, sharp, 0, result);
}

const ExampleGraph kExampleGraphs[EXAMPLE_GRAPHS] = {
    {"edges", edges}, {"motion", motion}, {"sharpen", sharpen}};
