#include "runtime/openvx/context.h"

#include <strings.h>

#include <algorithm>

#include "runtime/openvx/api.h"
#include "runtime/openvx/graph.h"
#include "runtime/openvx/storage.h"

namespace paag::vx {
namespace {

constexpr char kExtensions[] = "vx_paag";
constexpr size_t kMostNonLinearSize = 9;
constexpr size_t kMostFlowWindow = 31;

// Drops the application's holds on every object that `chosen` accepts.
template <class Predicate>
void release_all(Context& context, Predicate chosen) {
  std::vector<Hold<Reference>> doomed;
  for (const auto& [number, object] : context.objects) {
    if (chosen(*object)) doomed.emplace_back(object);
  }
  for (const auto& object : doomed) object->application_holds = 0;
}

std::vector<vx_kernel_info_t> kernel_table(const Context& context) {
  std::vector<vx_kernel_info_t> table;
  for (const Kernel* kernel : context.kernels) {
    if (!kernel->finalized) continue;
    table.push_back({kernel->id, {}});
    kernel->kernel_name.copy(table.back().name, VX_MAX_KERNEL_NAME - 1);
  }
  return table;
}

void query(const Context& context, vx_enum attribute, const Attribute& answer) {
  switch (attribute) {
    case VX_CONTEXT_VENDOR_ID:
      return answer.put<vx_uint16>(VX_ID_DEFAULT);
    case VX_CONTEXT_VERSION:
      return answer.put<vx_uint16>(VX_VERSION);
    case VX_CONTEXT_UNIQUE_KERNELS:
      return answer.put<vx_uint32>(kernel_table(context).size());
    case VX_CONTEXT_UNIQUE_KERNEL_TABLE: {
      const auto table = kernel_table(context);
      return answer.put_list(table.data(), table.size() * sizeof table[0]);
    }
    case VX_CONTEXT_MODULES:
      return answer.put<vx_uint32>(std::ranges::count_if(
          context.modules, [](const auto& entry) { return entry.second.loads > 0; }));
    case VX_CONTEXT_REFERENCES:
      return answer.put<vx_uint32>(std::ranges::count_if(context.objects, [](const auto& entry) {
        return entry.second->type != VX_TYPE_NODE || static_cast<const Node*>(entry.second)->graph;
      }));
    case VX_CONTEXT_IMPLEMENTATION:
      return answer.put_text("paag");
    case VX_CONTEXT_EXTENSIONS_SIZE:
      return answer.put<vx_size>(sizeof kExtensions);
    case VX_CONTEXT_EXTENSIONS:
      return answer.put_text(kExtensions);
    case VX_CONTEXT_CONVOLUTION_MAX_DIMENSION:
      return answer.put<vx_size>(kMostConvolutionSize);
    case VX_CONTEXT_NONLINEAR_MAX_DIMENSION:
      return answer.put<vx_size>(kMostNonLinearSize);
    case VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION:
      return answer.put<vx_size>(kMostFlowWindow);
    case VX_CONTEXT_MAX_TENSOR_DIMS:
      return answer.put<vx_size>(kMostTensorRank);
    case VX_CONTEXT_IMMEDIATE_BORDER:
      return answer.put<vx_border_t>(context.immediate_border);
    case VX_CONTEXT_IMMEDIATE_BORDER_POLICY:
      return answer.put<vx_enum>(context.immediate_border_policy);
    default:
      Attribute::refuse_unknown();
  }
}

}  // namespace

Context::Context() : Reference(this, kType) {
  for (const Builtin& builtin : builtins()) {
    Kernel& kernel = *kernels.emplace_back(new Kernel(*this, builtin.id, builtin.name));
    kernel.parameters = builtin.parameters;
    kernel.builtin = &builtin;
    kernel.finalized = true;
  }
}

// Graphs and modules go first, while what their callbacks may release is still there.
Context::~Context() {
  release_all(*this, [](const Reference& object) { return object.type == VX_TYPE_GRAPH; });
  for (const auto& [name, module] : modules) {
    if (module.loads > 0) module.unpublish(handle_of<vx_context>(this));
  }
  release_all(*this, [](const Reference&) { return true; });
  kernels.clear();
  errors.clear();
}

size_t Context::size_of(vx_enum type) const {
  switch (type) {
    case VX_TYPE_CHAR:
    case VX_TYPE_INT8:
    case VX_TYPE_UINT8:
      return 1;
    case VX_TYPE_INT16:
    case VX_TYPE_UINT16:
    case VX_TYPE_FLOAT16:
      return 2;
    case VX_TYPE_INT32:
    case VX_TYPE_UINT32:
    case VX_TYPE_FLOAT32:
    case VX_TYPE_ENUM:
    case VX_TYPE_DF_IMAGE:
    case VX_TYPE_BOOL:
      return 4;
    case VX_TYPE_INT64:
    case VX_TYPE_UINT64:
    case VX_TYPE_FLOAT64:
    case VX_TYPE_SIZE:
    case VX_TYPE_COORDINATES2D:
    case VX_TYPE_COORDINATES2DF:
      return 8;
    case VX_TYPE_COORDINATES3D:
    case VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS:
      return 12;
    case VX_TYPE_RECTANGLE:
    case VX_TYPE_LINE_2D:
      return 16;
    case VX_TYPE_KEYPOINT:
      return sizeof(vx_keypoint_t);
    case VX_TYPE_HOG_PARAMS:
      return sizeof(vx_hog_t);
    case VX_TYPE_HOUGH_LINES_PARAMS:
      return sizeof(vx_hough_lines_p_t);
    default:
      const size_t index = type - VX_TYPE_USER_STRUCT_START;
      return index < user_structs.size() ? user_structs[index].size : 0;
  }
}

void check_border(const vx_border_t& border) {
  require(border.mode >= VX_BORDER_UNDEFINED && border.mode <= VX_BORDER_REPLICATE,
          VX_ERROR_INVALID_VALUE, "a border is undefined, constant or replicated");
}

void check_target(vx_enum target, const char* name) {
  const auto is = [&](const char* known) { return name && strcasecmp(name, known) == 0; };
  require(target == VX_TARGET_ANY || (target == VX_TARGET_STRING && (is("any") || is("paag"))),
          VX_ERROR_NOT_SUPPORTED, "the targets are \"any\" and \"paag\"");
}

}  // namespace paag::vx

using namespace paag::vx;

vx_context vxCreateContext() {
  return handed_out<vx_context>(nullptr, [] {
    start_array();
    return new Context;
  });
}

vx_status vxQueryContext(vx_context context, vx_enum attribute, void* value, vx_size size) {
  return guarded(context, [&] { query(object<Context>(context), attribute, {value, size}); });
}

vx_status vxSetContextAttribute(vx_context context, vx_enum attribute, const void* value,
                                vx_size size) {
  return guarded(context, [&] {
    auto& changed = object<Context>(context);
    const Attribute given(value, size);
    if (attribute == VX_CONTEXT_IMMEDIATE_BORDER) {
      check_border(given.get<vx_border_t>());
      changed.immediate_border = given.get<vx_border_t>();
    } else if (attribute == VX_CONTEXT_IMMEDIATE_BORDER_POLICY) {
      const auto policy = given.get<vx_enum>();
      require(policy == VX_BORDER_POLICY_DEFAULT_TO_UNDEFINED ||
                  policy == VX_BORDER_POLICY_RETURN_ERROR,
              VX_ERROR_INVALID_VALUE, "that is no border policy");
      changed.immediate_border_policy = policy;
    } else {
      Attribute::refuse_unknown();
    }
  });
}

void vxRegisterLogCallback(vx_context context, vx_log_callback_f callback, vx_bool) {
  guarded(context, [&] { object<Context>(context).log_callback = callback; });
}

vx_status vxSetImmediateModeTarget(vx_context context, vx_enum target, const char* name) {
  return guarded(context, [&] {
    object<Context>(context);
    check_target(target, name);
  });
}

vx_enum vxRegisterUserStruct(vx_context context, vx_size size) {
  return vxRegisterUserStructWithName(context, size, "");
}

vx_enum vxRegisterUserStructWithName(vx_context context, vx_size size, const vx_char* name) {
  vx_enum type = VX_TYPE_INVALID;
  guarded(context, [&] {
    auto& known = object<Context>(context).user_structs;
    require(size > 0, VX_ERROR_INVALID_PARAMETERS, "a structure cannot be empty");
    const vx_enum next = VX_TYPE_USER_STRUCT_START + known.size();
    require(next <= VX_TYPE_USER_STRUCT_END, VX_ERROR_NO_RESOURCES, "all 768 types are taken");
    known.push_back({size, name ? name : ""});
    type = next;
  });
  return type;
}

vx_status vxGetUserStructNameByEnum(vx_context context, vx_enum type, vx_char* name, vx_size size) {
  if (!context) return VX_ERROR_INVALID_PARAMETERS;
  return guarded(context, [&] {
    const auto& known = object<Context>(context).user_structs;
    const size_t index = type - VX_TYPE_USER_STRUCT_START;
    require(index < known.size(), VX_FAILURE, "no structure has that type");
    require(size > known[index].name.size(), VX_ERROR_NO_MEMORY, "the name does not fit");
    Attribute(name, size).put_text(known[index].name);
  });
}

vx_status vxGetUserStructEnumByName(vx_context context, const vx_char* name, vx_enum* type) {
  return guarded(context, [&] {
    const auto& known = object<Context>(context).user_structs;
    require(name && *name, VX_FAILURE, "the name is empty");
    const auto found = std::ranges::find(known, name, &UserStruct::name);
    require(found != known.end(), VX_FAILURE, "no structure has that name");
    require_pointer(type);
    *type = VX_TYPE_USER_STRUCT_START + (found - known.begin());
  });
}

vx_status vxAllocateUserKernelId(vx_context context, vx_enum* id) {
  return guarded(context, [&] {
    vx_enum& taken = object<Context>(context).user_kernel_ids;
    require_pointer(id);
    require(taken < 4096, VX_ERROR_NO_RESOURCES, "all 4,096 numbers are taken");
    *id = VX_KERNEL_BASE(VX_ID_USER, 0) + taken++;
  });
}

vx_status vxAllocateUserKernelLibraryId(vx_context context, vx_enum* id) {
  return guarded(context, [&] {
    vx_enum& taken = object<Context>(context).user_library_ids;
    require_pointer(id);
    require(taken < 255, VX_ERROR_NO_RESOURCES, "all 255 numbers are taken");
    *id = ++taken;
  });
}
