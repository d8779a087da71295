/* A photo's Gaussian pyramid, with its levels side by side: vx-pyramid PHOTO LEVELS.png */
#include <stdio.h>

#include "photo.h"

enum { kLevels = 5 };

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: vx-pyramid PHOTO LEVELS.png\n");
    return 2;
  }
  vx_context context = start();
  vx_image photo = load_photo(context, argv[1], VX_DF_IMAGE_U8);
  const vx_rectangle_t area = area_of(photo);
  vx_image sheet = vxCreateImage(context, 2 * area.end_x + kLevels, area.end_y, VX_DF_IMAGE_U8);

  vx_graph graph = vxCreateGraph(context);
  vx_pyramid pyramid = vxCreateVirtualPyramid(graph, kLevels, VX_SCALE_PYRAMID_HALF, area.end_x,
                                              area.end_y, VX_DF_IMAGE_U8);
  vxGaussianPyramidNode(graph, photo, pyramid);
  vx_uint32 left = 0;
  for (int i = 0; i < kLevels; i++) {
    vx_image level = vxGetPyramidLevel(pyramid, i);
    vx_rectangle_t place = area_of(level);
    place.start_x = left;
    left = place.end_x += left;
    vxCopyNode(graph, (vx_reference)level, (vx_reference)vxCreateImageFromROI(sheet, &place));
  }
  check(vxProcessGraph(graph));

  report(graph);
  save_photo(sheet, argv[2]);
  return vxReleaseContext(&context);
}
