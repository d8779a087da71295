// The platform, contexts, and the three functions by which the loader finds us.

#include <set>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"

namespace paag::opencl {
namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

void check_platform(cl_platform_id platform) {
  require(platform == nullptr || platform == the_platform(), CL_INVALID_PLATFORM);
}

template <class Handle>
void list_the_one(Handle one, cl_uint room, Handle* list, cl_uint* count) {
  require(list == nullptr ? count != nullptr : room != 0, CL_INVALID_VALUE);
  if (count != nullptr) *count = one == nullptr ? 0 : 1;
  require(one != nullptr, CL_DEVICE_NOT_FOUND);
  if (list != nullptr) *list = one;
}

void get_platforms(cl_uint room, cl_platform_id* list, cl_uint* count) {
  list_the_one(the_platform(), room, list, count);
}

void platform_info(const Answer& answer, cl_platform_info name, cl_platform_id platform) {
  check_platform(platform);
  switch (name) {
    case CL_PLATFORM_PROFILE:
      return answer.text("FULL_PROFILE");
    case CL_PLATFORM_VERSION:
      return answer.text("OpenCL 1.2 PAAG " PAAG_VERSION);
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return answer.text("PAAG");
    case CL_PLATFORM_EXTENSIONS:
      return answer.text("cl_khr_icd");
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

cl_device_id device_of_type(cl_device_type type) {
  constexpr cl_device_type kTypes = 2 * CL_DEVICE_TYPE_CUSTOM - 1;
  require(type == CL_DEVICE_TYPE_ALL || (type != 0 && (type & ~kTypes) == 0),
          CL_INVALID_DEVICE_TYPE);
  const bool is_ours = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) != 0;
  return is_ours && configuration() != nullptr ? the_device() : nullptr;
}

void get_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* list,
                 cl_uint* count) {
  check_platform(platform);
  list_the_one(device_of_type(type), room, list, count);
}

std::vector<cl_context_properties> read_properties(const cl_context_properties* list) {
  if (list == nullptr) return {};
  std::set<cl_context_properties> seen;
  const cl_context_properties* pair = list;
  for (; pair[0] != 0; pair += 2) {
    require(seen.insert(pair[0]).second &&
                (pair[0] == CL_CONTEXT_PLATFORM || pair[0] == CL_CONTEXT_INTEROP_USER_SYNC),
            CL_INVALID_PROPERTY);
    require(pair[0] != CL_CONTEXT_PLATFORM ||
                reinterpret_cast<cl_platform_id>(pair[1]) == the_platform(),
            CL_INVALID_PLATFORM);
  }
  return {list, pair + 1};
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices, Notify notify, void* data) {
  const Ref<_cl_context> context = new _cl_context;
  context->properties = read_properties(properties);
  require(count != 0 && devices != nullptr && (notify != nullptr || data == nullptr),
          CL_INVALID_VALUE);
  for (cl_device_id device : std::span(devices, count)) {
    require(device == the_device(), CL_INVALID_DEVICE);
  }
  the_array();
  return context->hand_out();
}

cl_context create_context_of_type(const cl_context_properties* properties, cl_device_type type,
                                  Notify notify, void* data) {
  cl_device_id device = device_of_type(type);
  require(device != nullptr, CL_DEVICE_NOT_FOUND);
  return create_context(properties, 1, &device, notify, data);
}

void context_info(const Answer& answer, cl_context_info name, cl_context handle) {
  const _cl_context& context = _cl_context::from(handle);
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return answer.value<cl_uint>(context.handles());
    case CL_CONTEXT_NUM_DEVICES:
      return answer.value<cl_uint>(1);
    case CL_CONTEXT_DEVICES:
      return answer.value<cl_device_id>(the_device());
    case CL_CONTEXT_PROPERTIES:
      return answer.list<cl_context_properties>(context.properties);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void* CL_API_CALL find_extension(cl_platform_id platform, const char* name) {
  const bool is_known = platform == the_platform() && name != nullptr &&
                        std::string_view(name) == "clIcdGetPlatformIDsKHR";
  return is_known ? reinterpret_cast<void*>(entry<get_platforms>) : nullptr;
}

}  // namespace

cl_platform_id the_platform() {
  static _cl_platform_id platform{&dispatch_table()};
  return &platform;
}

void add_platform_calls(cl_icd_dispatch& table) {
  table.clGetPlatformIDs = entry<get_platforms>;
  table.clGetPlatformInfo = query<platform_info>;
  table.clGetDeviceIDs = entry<get_devices>;
  table.clCreateContext = entry<create_context>;
  table.clCreateContextFromType = entry<create_context_of_type>;
  table.clRetainContext = entry<_cl_context::retain>;
  table.clReleaseContext = entry<_cl_context::release>;
  table.clGetContextInfo = query<context_info>;
  table.clUnloadCompiler = []() -> cl_int { return CL_SUCCESS; };
  table.clUnloadPlatformCompiler = entry<check_platform>;
  table.clGetExtensionFunctionAddress = [](const char* name) {
    return find_extension(the_platform(), name);
  };
  table.clGetExtensionFunctionAddressForPlatform = find_extension;
}

}  // namespace paag::opencl

extern "C" {

[[gnu::visibility("default")]] cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries,
                                                             cl_platform_id* platforms,
                                                             cl_uint* num_platforms) {
  return paag::opencl::dispatch_table().clGetPlatformIDs(num_entries, platforms, num_platforms);
}

[[gnu::visibility("default")]] cl_int clGetPlatformInfo(cl_platform_id platform,
                                                        cl_platform_info param_name,
                                                        size_t param_value_size, void* param_value,
                                                        size_t* param_value_size_ret) {
  return paag::opencl::dispatch_table().clGetPlatformInfo(platform, param_name, param_value_size,
                                                          param_value, param_value_size_ret);
}

[[gnu::visibility("default")]] void* clGetExtensionFunctionAddress(const char* func_name) {
  return paag::opencl::dispatch_table().clGetExtensionFunctionAddress(func_name);
}
}
