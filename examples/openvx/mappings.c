/* Runs three graphs under each mapping, checks that the pixels agree, and prints what a frame cost:
   vx-mappings PHOTO NEXT_PHOTO */
#include <VX/vx_paag.h>
#include <VX/vxu.h>
#include <inttypes.h>
#include <stdio.h>

#include "photo.h"

static vx_context context;
static vx_image photo, next_photo;

static vx_image between(vx_graph graph, vx_df_image format) {
  return vxCreateVirtualImage(graph, 0, 0, format);
}

static vx_threshold above(vx_uint8 level) {
  vx_threshold threshold =
      vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
  vx_pixel_value_t value = {.U8 = level};
  check(vxCopyThresholdValue(threshold, &value, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
  return threshold;
}

static void narrow(vx_graph graph, vx_image wide, vx_int32 shift, vx_image result) {
  vxConvertDepthNode(graph, wide, result, VX_CONVERT_POLICY_SATURATE,
                     vxCreateScalar(context, VX_TYPE_INT32, &shift));
}

static void edges(vx_graph graph, vx_image result) {
  vx_image smooth = between(graph, VX_DF_IMAGE_U8), strength = between(graph, VX_DF_IMAGE_U8);
  vx_image dx = between(graph, VX_DF_IMAGE_S16), dy = between(graph, VX_DF_IMAGE_S16);
  vx_image magnitude = between(graph, VX_DF_IMAGE_S16);
  vxGaussian3x3Node(graph, photo, smooth);
  vxSobel3x3Node(graph, smooth, dx, dy);
  vxMagnitudeNode(graph, dx, dy, magnitude);
  narrow(graph, magnitude, 1, strength);
  vxThresholdNode(graph, strength, above(40), result);
}

static void motion(vx_graph graph, vx_image result) {
  vx_image change = between(graph, VX_DF_IMAGE_U8), moved = between(graph, VX_DF_IMAGE_U8);
  vx_image eroded = between(graph, VX_DF_IMAGE_U8), mask = between(graph, VX_DF_IMAGE_U8);
  vxAbsDiffNode(graph, photo, next_photo, change);
  vxThresholdNode(graph, change, above(20), moved);
  vxErode3x3Node(graph, moved, eroded);
  vxDilate3x3Node(graph, eroded, mask);
  vxAndNode(graph, next_photo, mask, result);
}

static void sharpen(vx_graph graph, vx_image result) {
  vx_image smooth = between(graph, VX_DF_IMAGE_U8), detail = between(graph, VX_DF_IMAGE_S16);
  vx_image doubled = between(graph, VX_DF_IMAGE_S16), sharp = between(graph, VX_DF_IMAGE_S16);
  vxGaussian3x3Node(graph, photo, smooth);
  vxSubtractNode(graph, photo, smooth, VX_CONVERT_POLICY_SATURATE, detail);
  vxAddNode(graph, detail, detail, VX_CONVERT_POLICY_SATURATE, doubled);
  vxAddNode(graph, photo, doubled, VX_CONVERT_POLICY_SATURATE, sharp);
  narrow(graph, sharp, 0, result);
}

static vx_image blank(void) {
  const vx_rectangle_t area = area_of(photo);
  return vxCreateImage(context, area.end_x, area.end_y, VX_DF_IMAGE_U8);
}

static int differ(vx_image a, vx_image b) {
  vx_image difference = blank();
  vx_float32 mean, deviation;
  check(vxuAbsDiff(context, a, b, difference));
  check(vxSetImageValidRectangle(difference, NULL));
  check(vxuMeanStdDev(context, difference, &mean, &deviation));
  vxReleaseImage(&difference);
  return mean != 0;
}

static void compare_mappings(const char* name, void (*build)(vx_graph, vx_image)) {
  static const char* const kMappings[] = {"data", "pipeline", "combined", "auto"};
  vx_image first_result = NULL;
  for (int i = 0; i < 4; i++) {
    vx_image result = blank();
    vx_graph graph = vxCreateGraph(context);
    vxSetReferenceName((vx_reference)graph, name);
    check(vxSetGraphAttribute(graph, VX_GRAPH_MAPPING_PAAG, &kMappings[i], sizeof kMappings[i]));
    build(graph, result);

    /* The second frame finds the caches as a video's would. */
    check(vxProcessGraph(graph));
    check(vxProcessGraph(graph));
    vx_uint64 cycles, bytes;
    check(vxQueryGraph(graph, VX_GRAPH_CYCLES_PAAG, &cycles, sizeof cycles));
    check(vxQueryGraph(graph, VX_GRAPH_DRAM_BYTES_PAAG, &bytes, sizeof bytes));
    printf("%-8s %-9s %10" PRIu64 " %11" PRIu64 "\n", name, kMappings[i], cycles, bytes);

    if (!first_result) first_result = result;
    if (differ(first_result, result)) {
      fprintf(stderr, "%s: the mapping '%s' gives other pixels\n", name, kMappings[i]);
      check(VX_FAILURE);
    }
    vxReleaseGraph(&graph);
  }
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: vx-mappings PHOTO NEXT_PHOTO\n");
    return 2;
  }
  context = start();
  photo = load_photo(context, argv[1], VX_DF_IMAGE_U8);
  next_photo = load_photo(context, argv[2], VX_DF_IMAGE_U8);
  printf("graph    mapping       cycles  DRAM bytes\n");
  compare_mappings("edges", edges);
  compare_mappings("motion", motion);
  compare_mappings("sharpen", sharpen);
  return vxReleaseContext(&context);
}
