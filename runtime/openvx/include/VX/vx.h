/* OpenVX 1.3 on PAAG. The names and numbers are those of the Khronos Group's specification, which
 * says what each means; docs/openvx.md says what is particular to this implementation. */
#ifndef PAAG_VX_H
#define PAAG_VX_H

#include <VX/vx_api.h>
#include <VX/vx_kernels.h>
#include <VX/vx_nodes.h>
#include <VX/vx_types.h>
#include <VX/vx_vendors.h>

#define VX_VERSION_MAJOR(n) ((0xffu & (n)) << 8)
#define VX_VERSION_MINOR(n) (0xffu & (n))
#define VX_VERSION_1_0 0x100u
#define VX_VERSION_1_1 0x101u
#define VX_VERSION_1_2 0x102u
#define VX_VERSION_1_3 0x103u
#define VX_VERSION VX_VERSION_1_3

#endif
