/* Canny's edges of a photo: vx-edges PHOTO EDGES.png */
#include <stdio.h>

#include "photo.h"

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: vx-edges PHOTO EDGES.png\n");
    return 2;
  }
  vx_context context = start();
  vx_image photo = load_photo(context, argv[1], VX_DF_IMAGE_U8);
  const vx_rectangle_t area = area_of(photo);
  vx_image edges = vxCreateImage(context, area.end_x, area.end_y, VX_DF_IMAGE_U8);

  vx_threshold hysteresis =
      vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
  vx_pixel_value_t weak = {.U8 = 60}, strong = {.U8 = 150};
  check(vxCopyThresholdRange(hysteresis, &weak, &strong, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));

  vx_graph graph = vxCreateGraph(context);
  vx_image smooth = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
  vxGaussian3x3Node(graph, photo, smooth);
  vxCannyEdgeDetectorNode(graph, smooth, hysteresis, 3, VX_NORM_L1, edges);
  check(vxProcessGraph(graph));

  report(graph);
  save_photo(edges, argv[2]);
  return vxReleaseContext(&context);
}
