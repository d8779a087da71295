// Prints the complement of a pixel, by OpenVX.
#include <VX/vx.h>
#include <VX/vxu.h>
#include <stdio.h>

int main(void) {
  vx_context context = vxCreateContext();
  const vx_pixel_value_t grey = {.U8 = 55};
  vx_image from = vxCreateUniformImage(context, 1, 1, VX_DF_IMAGE_U8, &grey);
  vx_image to = vxCreateImage(context, 1, 1, VX_DF_IMAGE_U8);
  if (vxuNot(context, from, to) != VX_SUCCESS) return 1;
  const vx_rectangle_t all = {0, 0, 1, 1};
  const vx_imagepatch_addressing_t layout = {.dim_x = 1, .dim_y = 1, .stride_x = 1, .stride_y = 1};
  vx_uint8 pixel = 0;
  vxCopyImagePatch(to, &all, 0, &layout, &pixel, VX_READ_ONLY, VX_MEMORY_TYPE_HOST);
  printf("%d\n", pixel);
  return vxReleaseContext(&context);
}
