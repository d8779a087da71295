// The built-in functions that depend on how work-items run here. libclc has the rest.

#include "kernels/abi/opencl.h"

#define BUILT_IN __attribute__((overloadable, always_inline))

// The compiler gives these their values. An item is counted from its piece's first.
__attribute__((const)) uint __cl_value(enum opencl_value which);
__attribute__((const)) uint __cl_item(uint dimension);

void __cl_group_barrier(void);
void __cl_group_wait(uint events, event_t event);
event_t __cl_group_copy(uint events, uint local_address, uint global_address, uint to_global,
                        uint size, uint count, uint stride, event_t event);

#define BY_DIMENSION(name, of, beyond)                                                    \
  BUILT_IN size_t name(uint dimension) {                                                  \
    const uint x = of(0), y = of(1), z = of(2);                                           \
    return dimension == 0 ? x : dimension == 1 ? y : dimension == 2 ? z : (uint)(beyond); \
  }

#define GLOBAL_SIZE(d) __cl_value(OPENCL_GLOBAL_SIZE + d)
#define LOCAL_SIZE(d) __cl_value(OPENCL_LOCAL_SIZE + d)
#define GROUP_COUNT(d) __cl_value(OPENCL_GROUP_COUNT + d)
#define GLOBAL_OFFSET(d) __cl_value(OPENCL_GLOBAL_OFFSET + d)
#define GROUP_ID(d) __cl_value(OPENCL_GROUP_ID + d)
#define LOCAL_ID(d) (__cl_value(OPENCL_FIRST_LOCAL_ID + d) + __cl_item(d))
#define GLOBAL_ID(d) (__cl_value(OPENCL_FIRST_GLOBAL_ID + d) + __cl_item(d))

BY_DIMENSION(get_global_size, GLOBAL_SIZE, 1)
BY_DIMENSION(get_local_size, LOCAL_SIZE, 1)
BY_DIMENSION(get_num_groups, GROUP_COUNT, 1)
BY_DIMENSION(get_global_offset, GLOBAL_OFFSET, 0)
BY_DIMENSION(get_group_id, GROUP_ID, 0)
BY_DIMENSION(get_local_id, LOCAL_ID, 0)
BY_DIMENSION(get_global_id, GLOBAL_ID, 0)

BUILT_IN uint get_work_dim(void) { return __cl_value(OPENCL_DIMENSIONS); }

BUILT_IN void barrier(cl_mem_fence_flags flags) { __cl_group_barrier(); }

// A group shares one cache. Other groups see its stores after a release, and it theirs after an
// acquire.
#define FENCE(name, order)                                           \
  BUILT_IN void name(cl_mem_fence_flags flags) {                     \
    if (flags & CLK_GLOBAL_MEM_FENCE) __atomic_thread_fence(order);  \
  }

FENCE(mem_fence, __ATOMIC_ACQ_REL)
FENCE(read_mem_fence, __ATOMIC_ACQUIRE)
FENCE(write_mem_fence, __ATOMIC_RELEASE)

BUILT_IN void wait_group_events(int count, event_t* list) {
  for (int i = 0; i < count; ++i) __cl_group_wait(__cl_value(OPENCL_EVENTS), list[i]);
}

#define COPY(T, near, far, to_global, stride)                                                \
  return __cl_group_copy(__cl_value(OPENCL_EVENTS), (uint)near, (uint)far, to_global, sizeof(T), \
                         count, stride, event)

#define COPIES(T)                                                                                 \
  BUILT_IN event_t async_work_group_copy(local T* to, const global T* from, size_t count,         \
                                         event_t event) {                                         \
    COPY(T, to, from, false, 1);                                                                  \
  }                                                                                               \
  BUILT_IN event_t async_work_group_copy(global T* to, const local T* from, size_t count,         \
                                         event_t event) {                                         \
    COPY(T, from, to, true, 1);                                                                   \
  }                                                                                               \
  BUILT_IN event_t async_work_group_strided_copy(local T* to, const global T* from, size_t count, \
                                                 size_t stride, event_t event) {                  \
    COPY(T, to, from, false, stride);                                                             \
  }                                                                                               \
  BUILT_IN event_t async_work_group_strided_copy(global T* to, const local T* from, size_t count, \
                                                 size_t stride, event_t event) {                  \
    COPY(T, from, to, true, stride);                                                              \
  }                                                                                               \
  BUILT_IN void prefetch(const global T* from, size_t count) {}

#define OF_EACH_WIDTH(T) COPIES(T) COPIES(T##2) COPIES(T##3) COPIES(T##4) COPIES(T##8) COPIES(T##16)

OF_EACH_WIDTH(char)
OF_EACH_WIDTH(uchar)
OF_EACH_WIDTH(short)
OF_EACH_WIDTH(ushort)
OF_EACH_WIDTH(int)
OF_EACH_WIDTH(uint)
OF_EACH_WIDTH(long)
OF_EACH_WIDTH(ulong)
OF_EACH_WIDTH(float)
OF_EACH_WIDTH(double)
