/* Contexts, graphs, nodes and kernels. */
#ifndef PAAG_VX_API_H
#define PAAG_VX_API_H

#include <VX/vx_data.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Any object */

vx_status vxGetStatus(vx_reference reference);
vx_context vxGetContext(vx_reference reference);
vx_status vxRetainReference(vx_reference reference);
vx_status vxReleaseReference(vx_reference* reference);
vx_status vxQueryReference(vx_reference reference, vx_enum attribute, void* value, vx_size size);
vx_status vxSetReferenceName(vx_reference reference, const vx_char* name);
vx_status vxHint(vx_reference reference, vx_enum hint, const void* value, vx_size size);
vx_status vxDirective(vx_reference reference, vx_enum directive);
void vxAddLogEntry(vx_reference reference, vx_status status, const char* format, ...);

/* Contexts */

vx_context vxCreateContext(void);
vx_status vxReleaseContext(vx_context* context);
vx_status vxQueryContext(vx_context context, vx_enum attribute, void* value, vx_size size);
vx_status vxSetContextAttribute(vx_context context, vx_enum attribute, const void* value,
                                vx_size size);
void vxRegisterLogCallback(vx_context context, vx_log_callback_f callback, vx_bool reentrant);
vx_status vxSetImmediateModeTarget(vx_context context, vx_enum target, const char* name);
vx_enum vxRegisterUserStruct(vx_context context, vx_size size);
vx_enum vxRegisterUserStructWithName(vx_context context, vx_size size, const vx_char* name);
vx_status vxGetUserStructNameByEnum(vx_context context, vx_enum type, vx_char* name, vx_size size);
vx_status vxGetUserStructEnumByName(vx_context context, const vx_char* name, vx_enum* type);

/* Graphs */

vx_graph vxCreateGraph(vx_context context);
vx_status vxReleaseGraph(vx_graph* graph);
vx_status vxQueryGraph(vx_graph graph, vx_enum attribute, void* value, vx_size size);
vx_status vxSetGraphAttribute(vx_graph graph, vx_enum attribute, const void* value, vx_size size);
vx_status vxVerifyGraph(vx_graph graph);
vx_status vxProcessGraph(vx_graph graph);
vx_status vxScheduleGraph(vx_graph graph);
vx_status vxWaitGraph(vx_graph graph);
vx_bool vxIsGraphVerified(vx_graph graph);
vx_status vxRegisterAutoAging(vx_graph graph, vx_delay delay);
vx_status vxAddParameterToGraph(vx_graph graph, vx_parameter parameter);
vx_parameter vxGetGraphParameterByIndex(vx_graph graph, vx_uint32 index);
vx_status vxSetGraphParameterByIndex(vx_graph graph, vx_uint32 index, vx_reference object);

/* Nodes and their parameters */

vx_node vxCreateGenericNode(vx_graph graph, vx_kernel kernel);
vx_status vxReleaseNode(vx_node* node);
vx_status vxRemoveNode(vx_node* node);
vx_status vxQueryNode(vx_node node, vx_enum attribute, void* value, vx_size size);
vx_status vxSetNodeAttribute(vx_node node, vx_enum attribute, const void* value, vx_size size);
vx_status vxSetNodeTarget(vx_node node, vx_enum target, const char* name);
vx_status vxAssignNodeCallback(vx_node node, vx_nodecomplete_f callback);
vx_nodecomplete_f vxRetrieveNodeCallback(vx_node node);
vx_status vxReplicateNode(vx_graph graph, vx_node node, vx_bool* replicated, vx_uint32 count);
vx_parameter vxGetParameterByIndex(vx_node node, vx_uint32 index);
vx_status vxSetParameterByIndex(vx_node node, vx_uint32 index, vx_reference object);
vx_status vxSetParameterByReference(vx_parameter parameter, vx_reference object);
vx_status vxReleaseParameter(vx_parameter* parameter);
vx_status vxQueryParameter(vx_parameter parameter, vx_enum attribute, void* value, vx_size size);

/* Kernels */

vx_kernel vxGetKernelByName(vx_context context, const vx_char* name);
vx_kernel vxGetKernelByEnum(vx_context context, vx_enum id);
vx_parameter vxGetKernelParameterByIndex(vx_kernel kernel, vx_uint32 index);
vx_status vxReleaseKernel(vx_kernel* kernel);
vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void* value, vx_size size);

/* User kernels */

vx_status vxAllocateUserKernelId(vx_context context, vx_enum* id);
vx_status vxAllocateUserKernelLibraryId(vx_context context, vx_enum* id);
vx_kernel vxAddUserKernel(vx_context context, const vx_char* name, vx_enum id, vx_kernel_f run,
                          vx_uint32 parameter_count, vx_kernel_validate_f validate,
                          vx_kernel_initialize_f initialize, vx_kernel_deinitialize_f deinitialize);
vx_status vxAddParameterToKernel(vx_kernel kernel, vx_uint32 index, vx_enum direction, vx_enum type,
                                 vx_enum state);
vx_status vxSetKernelAttribute(vx_kernel kernel, vx_enum attribute, const void* value,
                               vx_size size);
vx_status vxFinalizeKernel(vx_kernel kernel);
vx_status vxRemoveKernel(vx_kernel kernel);
vx_status vxRegisterKernelLibrary(vx_context context, const vx_char* name,
                                  vx_publish_kernels_f publish, vx_unpublish_kernels_f unpublish);
vx_status vxLoadKernels(vx_context context, const vx_char* name);
vx_status vxUnloadKernels(vx_context context, const vx_char* name);
vx_status vxSetMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, const void* value,
                                   vx_size size);
vx_status vxQueryMetaFormatAttribute(vx_meta_format meta, vx_enum attribute, void* value,
                                     vx_size size);
vx_status vxSetMetaFormatFromReference(vx_meta_format meta, vx_reference exemplar);

#ifdef __cplusplus
}
#endif

#endif
