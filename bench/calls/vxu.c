/* Calls vxuAdd COUNT times on square images: vxu COUNT SIDE */
#include <VX/vxu.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int side = atoi(argv[2]);
  vx_context context = vxCreateContext();
  vx_image in = vxCreateImage(context, side, side, VX_DF_IMAGE_U8);
  vx_image out = vxCreateImage(context, side, side, VX_DF_IMAGE_U8);
  for (int count = atoi(argv[1]); count > 0; count--) {
    if (vxuAdd(context, in, in, VX_CONVERT_POLICY_SATURATE, out) != VX_SUCCESS) return 1;
  }
  return vxReleaseContext(&context);
}
