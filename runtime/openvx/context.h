#pragma once

#include <map>
#include <vector>

#include "runtime/openvx/reference.h"

namespace paag::vx {

inline constexpr size_t kMostConvolutionSize = 15;
inline constexpr size_t kMostTensorRank = 6;

struct Kernel;

struct Module {
  vx_publish_kernels_f publish = nullptr;
  vx_unpublish_kernels_f unpublish = nullptr;
  uint32_t loads = 0;
};

struct UserStruct {
  size_t size;
  std::string name;
};

struct Context : Reference {
  static constexpr vx_enum kType = VX_TYPE_CONTEXT;

  Context();
  ~Context() override;

  uint64_t adopt(Reference& object) {
    objects[++objects_made] = &object;
    return objects_made;
  }

  // Of a number or a structure; 0 for any other type.
  size_t size_of(vx_enum type) const;

  std::map<uint64_t, Reference*> objects;  // by number
  uint64_t objects_made = 0;
  std::map<vx_status, Hold<Reference>> errors;
  std::vector<Hold<Kernel>> kernels;
  std::map<std::string, Module> modules;
  std::vector<UserStruct> user_structs;
  vx_enum user_kernel_ids = 0;
  vx_enum user_library_ids = 0;

  vx_border_t immediate_border{VX_BORDER_UNDEFINED, {}};
  vx_enum immediate_border_policy = VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED;
  vx_log_callback_f log_callback = nullptr;
  bool measuring = true;
  int running_callbacks = 0;  // which alone may touch virtual objects
};

// These throw Error.
void check_border(const vx_border_t& border);
void check_target(vx_enum target, const char* name);

}  // namespace paag::vx
