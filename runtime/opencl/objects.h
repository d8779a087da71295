// The objects behind OpenCL's handles. Only a thread that holds the driver's lock touches them.
#pragma once

#include <CL/cl_icd.h>
#include <llvm/ADT/IntrusiveRefCntPtr.h>

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "compiler/opencl/binary.h"
#include "runtime/opencl/array.h"

namespace paag::opencl {

// Thrown to end a call with this status.
struct Refusal {
  cl_int status;
  void* result = nullptr;
};

inline void require(bool condition, cl_int status) {
  if (!condition) throw Refusal{status};
}

const cl_icd_dispatch& dispatch_table();

// Has one of the application's callbacks run once the lock is free, so that it may call us.
void call_later(std::function<void()> callback);

template <class T>
using Ref = llvm::IntrusiveRefCntPtr<T>;

// An object lives while the application or another object refers to it.
template <class T, cl_int Invalid>
class Object {
 public:
  static bool exists(const T* handle) { return living().contains(handle); }
  static T& from(T* handle, cl_int refusal = Invalid) {
    require(exists(handle), refusal);
    return *handle;
  }

  // Gives the application a reference.
  T* hand_out() {
    ++handles_;
    Retain();
    return static_cast<T*>(this);
  }
  static void retain(T* handle) { from(handle).hand_out(); }
  static void release(T* handle) {
    require(from(handle).handles_ != 0, Invalid);
    --handle->handles_;
    handle->Release();
  }
  cl_uint handles() const { return handles_; }

  void Retain() { ++references_; }
  void Release() {
    if (--references_ == 0) delete static_cast<T*>(this);
  }

 private:
  friend T;
  Object() { living().insert(this); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { living().erase(this); }

  // Never destroyed: an application may release its objects while it exits.
  static std::unordered_set<const void*>& living() {
    static auto* const objects = new std::unordered_set<const void*>;
    return *objects;
  }

  [[maybe_unused]] const cl_icd_dispatch* dispatch_ = &dispatch_table();  // where the loader looks
  cl_uint references_ = 0;
  cl_uint handles_ = 0;
};

// There is one of each.
cl_platform_id the_platform();
cl_device_id the_device();

// What clSetKernelArg was given.
struct ArgumentValue {
  bool is_set = false;
  std::string bytes;
  cl_mem buffer = nullptr;
  size_t local_bytes = 0;
};

}  // namespace paag::opencl

struct _cl_platform_id {
  const cl_icd_dispatch* dispatch;
};

struct _cl_device_id {
  const cl_icd_dispatch* dispatch;
};

struct _cl_context : paag::opencl::Object<_cl_context, CL_INVALID_CONTEXT> {
  std::vector<cl_context_properties> properties;
};

struct _cl_event : paag::opencl::Object<_cl_event, CL_INVALID_EVENT> {
  paag::opencl::Ref<_cl_context> context;
  paag::opencl::Ref<_cl_command_queue> queue;  // none for a user's event
  cl_command_type type = CL_COMMAND_USER;
  cl_int status = CL_SUBMITTED;
  paag::Cycle queued = 0;
  paag::Cycle start = 0;
  paag::Cycle end = 0;
  std::multimap<cl_int, std::function<void(cl_int)>, std::greater<>> callbacks;  // by status

  // Of a command that has not run yet.
  std::vector<paag::opencl::Ref<_cl_event>> awaited;
  std::function<void(_cl_event&)> work;
  bool awaits_all_earlier = false;
};

struct _cl_command_queue : paag::opencl::Object<_cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  paag::opencl::Ref<_cl_context> context;
  cl_command_queue_properties properties = 0;
  std::deque<paag::opencl::Ref<_cl_event>> pending;
};

struct _cl_mem : paag::opencl::Object<_cl_mem, CL_INVALID_MEM_OBJECT> {
  struct Mapped {
    size_t size;
    cl_map_flags flags;
  };

  ~_cl_mem() {
    for (; !destructors.empty(); destructors.pop_back())
      paag::opencl::call_later(destructors.back());
  }

  paag::opencl::Ref<_cl_context> context;
  paag::opencl::Ref<_cl_mem> parent;  // of a sub-buffer
  paag::opencl::Allocation storage;   // of any other
  cl_mem_flags flags = 0;
  paag::Address address = 0;
  uint8_t* bytes = nullptr;
  size_t size = 0;
  uint8_t* host_bytes = nullptr;  // of CL_MEM_USE_HOST_PTR
  std::multimap<void*, Mapped> mappings;
  std::vector<std::function<void()>> destructors;
};

struct _cl_program : paag::opencl::Object<_cl_program, CL_INVALID_PROGRAM> {
  const paag::opencl::Binary& executable() const {
    paag::opencl::require(binary && binary->kind == paag::opencl::Binary::Executable,
                          CL_INVALID_PROGRAM_EXECUTABLE);
    return *binary;
  }

  paag::opencl::Ref<_cl_context> context;
  std::optional<std::string> source;
  std::shared_ptr<const paag::opencl::Binary> binary;
  cl_build_status status = CL_BUILD_NONE;
  std::string options;
  std::string log;
  unsigned kernels = 0;
};

struct _cl_kernel : paag::opencl::Object<_cl_kernel, CL_INVALID_KERNEL> {
  _cl_kernel(_cl_program& from, const paag::opencl::KernelInfo& described)
      : program(&from), info(described), arguments(info.arguments.size()) {
    ++program->kernels;
  }
  ~_cl_kernel() { --program->kernels; }

  paag::opencl::Ref<_cl_program> program;
  const paag::opencl::KernelInfo& info;  // in the program's binary
  std::vector<paag::opencl::ArgumentValue> arguments;
};
