// Buffers and sub-buffers.

#include <bit>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

constexpr cl_mem_flags kDeviceAccess = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags kHostAccess =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kFromHost = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr cl_mem_flags kHostMemory = kFromHost | CL_MEM_ALLOC_HOST_PTR;

void check_flags(cl_mem_flags flags, cl_mem_flags allowed) {
  require((flags & ~allowed) == 0 && std::popcount(flags & kDeviceAccess) <= 1 &&
              std::popcount(flags & kHostAccess) <= 1 &&
              ((flags & CL_MEM_USE_HOST_PTR) == 0 || std::popcount(flags & kHostMemory) == 1),
          CL_INVALID_VALUE);
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void* host) {
  const Ref<_cl_mem> buffer = new _cl_mem;
  buffer->context = &_cl_context::from(context);
  check_flags(flags, kDeviceAccess | kHostAccess | kHostMemory);
  require(size != 0 && size <= configuration()->most_buffer_bytes(), CL_INVALID_BUFFER_SIZE);
  require((host != nullptr) == ((flags & kFromHost) != 0), CL_INVALID_HOST_PTR);
  try {
    buffer->storage = the_array().allocate(size, "a buffer");
  } catch (const InputError& error) {
    say(error.what());
    throw Refusal{CL_MEM_OBJECT_ALLOCATION_FAILURE};
  }
  buffer->flags = flags == 0 ? CL_MEM_READ_WRITE : flags;
  buffer->address = buffer->storage.address;
  buffer->bytes = buffer->storage.bytes;
  buffer->size = size;
  if ((flags & CL_MEM_USE_HOST_PTR) != 0) buffer->host_bytes = static_cast<uint8_t*>(host);
  if (host != nullptr) {
    std::memcpy(buffer->bytes, host, size);
    the_array().count_transfer(size, 0);
  }
  return buffer->hand_out();
}

// A sub-buffer may have less access than its parent, and takes the parent's where it names none.
cl_mem_flags inherit(cl_mem_flags own, cl_mem_flags parents) {
  check_flags(own, kDeviceAccess | kHostAccess);
  for (const cl_mem_flags group : {kDeviceAccess, kHostAccess}) {
    const cl_mem_flags limit = parents & group & ~CL_MEM_READ_WRITE;
    if ((own & group) == 0) own |= parents & group;
    require(limit == 0 || (own & group) == limit || (own & group) == CL_MEM_HOST_NO_ACCESS,
            CL_INVALID_VALUE);
  }
  return own | (parents & kHostMemory);
}

cl_mem create_sub_buffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info) {
  _cl_mem& parent = _cl_mem::from(handle);
  require(!parent.parent, CL_INVALID_MEM_OBJECT);
  require(type == CL_BUFFER_CREATE_TYPE_REGION && info != nullptr, CL_INVALID_VALUE);
  const auto [origin, size] = *static_cast<const cl_buffer_region*>(info);
  require(size != 0, CL_INVALID_BUFFER_SIZE);
  require(origin <= parent.size && size <= parent.size - origin, CL_INVALID_VALUE);
  require(origin % kMostAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);

  const Ref<_cl_mem> buffer = new _cl_mem;
  buffer->context = parent.context;
  buffer->parent = &parent;
  buffer->flags = inherit(flags, parent.flags);
  buffer->address = parent.address + origin;
  buffer->bytes = parent.bytes + origin;
  buffer->size = size;
  if (parent.host_bytes != nullptr) buffer->host_bytes = parent.host_bytes + origin;
  return buffer->hand_out();
}

void set_destructor(cl_mem handle, void(CL_CALLBACK* notify)(cl_mem, void*), void* data) {
  _cl_mem& buffer = _cl_mem::from(handle);
  require(notify != nullptr, CL_INVALID_VALUE);
  buffer.destructors.emplace_back([=] { notify(handle, data); });
}

void buffer_info(const Answer& answer, cl_mem_info name, cl_mem handle) {
  const _cl_mem& buffer = _cl_mem::from(handle);
  switch (name) {
    case CL_MEM_TYPE:
      return answer.value<cl_mem_object_type>(CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
      return answer.value<cl_mem_flags>(buffer.flags);
    case CL_MEM_SIZE:
      return answer.value<size_t>(buffer.size);
    case CL_MEM_HOST_PTR:
      return answer.value<void*>(buffer.host_bytes);
    case CL_MEM_MAP_COUNT:
      return answer.value<cl_uint>(buffer.mappings.size());
    case CL_MEM_REFERENCE_COUNT:
      return answer.value<cl_uint>(buffer.handles());
    case CL_MEM_CONTEXT:
      return answer.value<cl_context>(buffer.context.get());
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return answer.value<cl_mem>(buffer.parent.get());
    case CL_MEM_OFFSET:
      return answer.value<size_t>(buffer.parent ? buffer.address - buffer.parent->address : 0);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_buffer_calls(cl_icd_dispatch& table) {
  table.clCreateBuffer = entry<create_buffer>;
  table.clCreateSubBuffer = entry<create_sub_buffer>;
  table.clRetainMemObject = entry<_cl_mem::retain>;
  table.clReleaseMemObject = entry<_cl_mem::release>;
  table.clSetMemObjectDestructorCallback = entry<set_destructor>;
  table.clGetMemObjectInfo = query<buffer_info>;
}

}  // namespace paag::opencl
