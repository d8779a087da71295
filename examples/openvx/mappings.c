/* Runs three graphs under each mapping, checks that the pixels agree, and prints what a frame cost:
   vx-mappings PHOTO NEXT_PHOTO */
#include <VX/vx_paag.h>
#include <VX/vxu.h>
#include <inttypes.h>
#include <stdio.h>

#include "graphs.h"
#include "photo.h"

static vx_context context;
static vx_image photo, next_photo;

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

static void compare_mappings(const ExampleGraph* example) {
  static const char* const kMappings[] = {"data", "pipeline", "combined", "auto"};
  const char* name = example->name;
  vx_image first_result = NULL;
  for (int i = 0; i < 4; i++) {
    vx_image result = blank();
    vx_graph graph = vxCreateGraph(context);
    vxSetReferenceName((vx_reference)graph, name);
    check(vxSetGraphAttribute(graph, VX_GRAPH_MAPPING_PAAG, &kMappings[i], sizeof kMappings[i]));
    example->build(graph, photo, next_photo, result);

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
  for (int i = 0; i < EXAMPLE_GRAPHS; i++) compare_mappings(&kExampleGraphs[i]);
  return vxReleaseContext(&context);
}
