/* What lets a workload's job.h serve both the array and the host. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
namespace paag::workloads {

/* A pointer into the array's memory, as the host holds it. */
template <class T>
struct DevicePointer {
  uint32_t address = 0;
};

}  // namespace paag::workloads
#define POINTER_TO(type) paag::workloads::DevicePointer<type>
#else
#define POINTER_TO(type) type*
#endif
