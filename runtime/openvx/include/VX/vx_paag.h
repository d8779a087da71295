/* PAAG's extension: what a graph cost and where it runs, and user kernels on the array. */
#ifndef PAAG_VX_PAAG_H
#define PAAG_VX_PAAG_H

#include <VX/vx.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For vxQueryGraph. */
enum vx_graph_attribute_paag_e {
  /* A const char*, good until the graph is next verified or run: its launches and their PEs. */
  VX_GRAPH_PLACEMENT_PAAG = VX_ATTRIBUTE_BASE(VX_ID_DEFAULT, VX_TYPE_GRAPH),
  VX_GRAPH_CYCLES_PAAG,    /* a vx_uint64, of the last run */
  VX_GRAPH_DRAM_BYTES_PAAG /* a vx_uint64, read and written in the last run */
};

/* For vxSetGraphAttribute: a const char*, one of the values of --mapping, which it overrides. */
enum { VX_GRAPH_MAPPING_PAAG = VX_GRAPH_PLACEMENT_PAAG + 0x10 };

/* Replaces the program on the array by one that has the application's row functions too. It must
 * come before the process's first context. */
vx_status vxUseDeviceProgramPAAG(const char* elf_file);

/* Like vxAddUserKernel, for a row function of that program. Input and output images become its
 * ports, in their order, and all have one size. The other parameters make its arguments, a word
 * each: a scalar's value, or the address of any other input. It reads `radius` pixels around each
 * pixel of its inputs. */
vx_kernel vxAddDeviceKernelPAAG(vx_context context, const vx_char* name, vx_enum id,
                                const char* row_function, vx_uint32 radius,
                                vx_float32 cycles_per_pixel, vx_uint32 parameter_count,
                                vx_kernel_validate_f validate);

#ifdef __cplusplus
}
#endif

#endif
