/* Finds corners in the first frame, follows them by optical flow, and draws their paths on the
   last: vx-track PATHS.png FRAME FRAME... */
#include <VX/vxu.h>
#include <stdio.h>
#include <stdlib.h>

#include "photo.h"

enum { kMostCorners = 2000, kLevels = 5, kWindow = 15 };

static vx_scalar float_scalar(vx_context context, float value) {
  return vxCreateScalar(context, VX_TYPE_FLOAT32, &value);
}

static vx_size read_points(vx_array array, vx_keypoint_t* points) {
  vx_size count;
  check(vxQueryArray(array, VX_ARRAY_NUMITEMS, &count, sizeof count));
  if (count == 0) return 0;
  check(
      vxCopyArrayRange(array, 0, count, sizeof *points, points, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
  return count;
}

/* A green line that ends in a red dot. Gives how many points are still tracked. */
static int draw_paths(vx_image picture, vx_array from, vx_array to) {
  static vx_keypoint_t before[kMostCorners], after[kMostCorners];
  read_points(from, before);
  const vx_size count = read_points(to, after);

  const vx_rectangle_t area = area_of(picture);
  vx_map_id map;
  vx_imagepatch_addressing_t layout;
  void* pixels;
  check(vxMapImagePatch(picture, &area, 0, &map, &layout, &pixels, VX_READ_AND_WRITE,
                        VX_MEMORY_TYPE_HOST, 0));
  int tracked = 0;
  for (vx_size i = 0; i < count; i++) {
    if (!after[i].tracking_status) continue;
    tracked++;
    const int dx = after[i].x - before[i].x, dy = after[i].y - before[i].y;
    const int steps = abs(dx) + abs(dy) + 1;
    for (int step = 0; step <= steps; step++) {
      const vx_uint32 x = before[i].x + dx * step / steps, y = before[i].y + dy * step / steps;
      if (x >= area.end_x || y >= area.end_y) continue;
      vx_uint8* rgb = vxFormatImagePatchAddress2d(pixels, x, y, &layout);
      rgb[0] = step == steps ? 255 : 0;
      rgb[1] = 255 - rgb[0];
      rgb[2] = 0;
    }
  }
  check(vxUnmapImagePatch(picture, map));
  return tracked;
}

int main(int argc, char** argv) {
  if (argc < 4) {
    fprintf(stderr, "usage: vx-track PATHS.png FRAME FRAME...\n");
    return 2;
  }
  vx_context context = start();
  vx_image frame = load_photo(context, argv[2], VX_DF_IMAGE_U8);
  vx_image picture = load_photo(context, argv[argc - 1], VX_DF_IMAGE_RGB);
  const vx_rectangle_t area = area_of(frame);

  /* Slot 0 of a delay is this frame's, and slot -1 the last one's. */
  vx_pyramid exemplar = vxCreatePyramid(context, kLevels, VX_SCALE_PYRAMID_HALF, area.end_x,
                                        area.end_y, VX_DF_IMAGE_U8);
  vx_delay pyramids = vxCreateDelay(context, (vx_reference)exemplar, 2);
  vx_delay points = vxCreateDelay(
      context, (vx_reference)vxCreateArray(context, VX_TYPE_KEYPOINT, kMostCorners), 2);
  vx_pyramid old_pyramid = (vx_pyramid)vxGetReferenceFromDelay(pyramids, -1);
  vx_pyramid new_pyramid = (vx_pyramid)vxGetReferenceFromDelay(pyramids, 0);
  vx_array old_points = (vx_array)vxGetReferenceFromDelay(points, -1);
  vx_array new_points = (vx_array)vxGetReferenceFromDelay(points, 0);

  check(vxuGaussianPyramid(context, frame, old_pyramid));
  check(vxuHarrisCorners(context, frame, float_scalar(context, 0.00005f), float_scalar(context, 8),
                         float_scalar(context, 0.04f), 3, 3, old_points, NULL));

  const vx_uint32 iterations = 10;
  const vx_bool no_estimates = vx_false_e;
  vx_graph graph = vxCreateGraph(context);
  vx_node first_node = vxGaussianPyramidNode(graph, frame, new_pyramid);
  vxOpticalFlowPyrLKNode(graph, old_pyramid, new_pyramid, old_points, old_points, new_points,
                         VX_TERM_CRITERIA_BOTH, float_scalar(context, 0.01f),
                         vxCreateScalar(context, VX_TYPE_UINT32, &iterations),
                         vxCreateScalar(context, VX_TYPE_BOOL, &no_estimates), kWindow);

  for (int i = 3; i < argc; i++) {
    vxReleaseImage(&frame);
    frame = load_photo(context, argv[i], VX_DF_IMAGE_U8);
    check(vxSetParameterByIndex(first_node, 0, (vx_reference)frame));
    check(vxProcessGraph(graph));
    printf("%s: %d points\n", argv[i],
           draw_paths(picture, (vx_array)vxGetReferenceFromDelay(points, -1),
                      (vx_array)vxGetReferenceFromDelay(points, 0)));
    check(vxAgeDelay(pyramids));
    check(vxAgeDelay(points));
  }

  report(graph);
  save_photo(picture, argv[1]);
  return vxReleaseContext(&context);
}
