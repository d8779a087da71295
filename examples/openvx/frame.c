/* Runs one graph once, on frames of noise, so that --stats gives the cost of a frame:
   vx-frame edges|motion|sharpen WxH */
#include <stdio.h>
#include <string.h>

#include "graphs.h"
#include "photo.h"

static vx_image noise(vx_context context, vx_uint32 width, vx_uint32 height, vx_uint32 seed) {
  vx_image image = vxCreateImage(context, width, height, VX_DF_IMAGE_U8);
  const vx_rectangle_t area = area_of(image);
  vx_map_id map;
  vx_imagepatch_addressing_t layout;
  void* pixels;
  check(vxMapImagePatch(image, &area, 0, &map, &layout, &pixels, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST,
                        VX_NOGAP_X));
  for (vx_uint32 y = 0; y < height; y++) {
    vx_uint8* row = vxFormatImagePatchAddress2d(pixels, 0, y, &layout);
    for (vx_uint32 x = 0; x < width; x++) row[x] = (seed = seed * 1664525 + 1013904223) >> 24;
  }
  check(vxUnmapImagePatch(image, map));
  return image;
}

int main(int argc, char** argv) {
  const ExampleGraph* example = NULL;
  for (int i = 0; argc == 3 && i < EXAMPLE_GRAPHS; i++) {
    if (strcmp(argv[1], kExampleGraphs[i].name) == 0) example = &kExampleGraphs[i];
  }
  unsigned width, height;
  if (example == NULL || sscanf(argv[2], "%ux%u", &width, &height) != 2) {
    fprintf(stderr, "usage: vx-frame edges|motion|sharpen WxH\n");
    return 2;
  }
  vx_context context = start();
  vx_graph graph = vxCreateGraph(context);
  example->build(graph, noise(context, width, height, 1), noise(context, width, height, 2),
                 vxCreateImage(context, width, height, VX_DF_IMAGE_U8));
  check(vxProcessGraph(graph));
  report(graph);
  return vxReleaseContext(&context);
}
