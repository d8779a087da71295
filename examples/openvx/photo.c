#include "photo.h"

#include <VX/vx_paag.h>
#include <magick/api.h>
#include <stdio.h>
#include <stdlib.h>

static void print_log(vx_context context, vx_reference about, vx_status status, const char* text) {
  (void)context, (void)about;
  fprintf(stderr, "%s (status %d)\n", text, status);
}

vx_context start(void) {
  InitializeMagickEx(NULL, MAGICK_OPT_NO_SIGNAL_HANDER, NULL);
  vx_context context = vxCreateContext();
  check(vxGetStatus((vx_reference)context));
  vxRegisterLogCallback(context, print_log, vx_false_e);
  check(vxDirective((vx_reference)context, VX_DIRECTIVE_ENABLE_PERFORMANCE));
  return context;
}

void check(vx_status status) {
  if (status != VX_SUCCESS) exit(1);
}

vx_rectangle_t area_of(vx_image image) {
  vx_rectangle_t area = {0, 0, 0, 0};
  check(vxQueryImage(image, VX_IMAGE_WIDTH, &area.end_x, sizeof area.end_x));
  check(vxQueryImage(image, VX_IMAGE_HEIGHT, &area.end_y, sizeof area.end_y));
  return area;
}

static vx_imagepatch_addressing_t packed(vx_rectangle_t area, vx_df_image format) {
  const vx_int32 channels = format == VX_DF_IMAGE_RGB ? 3 : 1;
  return (vx_imagepatch_addressing_t){.dim_x = area.end_x,
                                      .dim_y = area.end_y,
                                      .stride_x = channels,
                                      .stride_y = channels * (vx_int32)area.end_x};
}

static void check_file(int fine, const char* file, const ExceptionInfo* exception) {
  if (fine) return;
  fprintf(stderr, "%s: %s\n", file, exception->reason ? exception->reason : "out of memory");
  exit(1);
}

vx_image load_photo(vx_context context, const char* file, vx_df_image format) {
  ExceptionInfo exception;
  GetExceptionInfo(&exception);
  ImageInfo* info = CloneImageInfo(NULL);
  snprintf(info->filename, sizeof info->filename, "%s", file);
  Image* photo = ReadImage(info, &exception);
  check_file(photo != NULL, file, &exception);

  const vx_rectangle_t area = {0, 0, photo->columns, photo->rows};
  const vx_imagepatch_addressing_t layout = packed(area, format);
  void* pixels = malloc((size_t)layout.stride_y * area.end_y);
  check_file(pixels && DispatchImage(photo, 0, 0, area.end_x, area.end_y,
                                     format == VX_DF_IMAGE_RGB ? "RGB" : "I", CharPixel, pixels,
                                     &exception),
             file, &exception);
  vx_image image = vxCreateImage(context, area.end_x, area.end_y, format);
  check(vxCopyImagePatch(image, &area, 0, &layout, pixels, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
  free(pixels);
  DestroyImageList(photo);
  DestroyImageInfo(info);
  return image;
}

void save_photo(vx_image image, const char* file) {
  vx_df_image format;
  check(vxQueryImage(image, VX_IMAGE_FORMAT, &format, sizeof format));
  const vx_rectangle_t area = area_of(image);
  const vx_imagepatch_addressing_t layout = packed(area, format);
  void* pixels = malloc((size_t)layout.stride_y * area.end_y);
  check(vxCopyImagePatch(image, &area, 0, &layout, pixels, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));

  ExceptionInfo exception;
  GetExceptionInfo(&exception);
  Image* photo = ConstituteImage(area.end_x, area.end_y, format == VX_DF_IMAGE_RGB ? "RGB" : "I",
                                 CharPixel, pixels, &exception);
  check_file(photo != NULL, file, &exception);
  ImageInfo* info = CloneImageInfo(NULL);
  snprintf(photo->filename, sizeof photo->filename, "%s", file);
  check_file(WriteImage(info, photo), file, &photo->exception);
  free(pixels);
  DestroyImage(photo);
  DestroyImageInfo(info);
}

void report(vx_graph graph) {
  vx_perf_t perf;
  const char* placement;
  check(vxQueryGraph(graph, VX_GRAPH_PERFORMANCE, &perf, sizeof perf));
  check(vxQueryGraph(graph, VX_GRAPH_PLACEMENT_PAAG, &placement, sizeof placement));
  printf("%s%.1f microseconds\n", placement, perf.tmp / 1000.0);
}
