// Finding kernels, and adding the application's own.
#include <VX/vx_paag.h>
#include <dlfcn.h>

#include <algorithm>

#include "runtime/openvx/api.h"
#include "runtime/openvx/graph.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

constexpr uint32_t kMostParameters = 128;

template <class Predicate>
Kernel* find_kernel(vx_context context, Predicate matches, const std::string& description) {
  for (Kernel* kernel : object<Context>(context).kernels) {
    if (kernel->finalized && matches(*kernel)) return kernel;
  }
  throw Error{VX_ERROR_INVALID_PARAMETERS, "there is no kernel " + description};
}

Kernel* add_kernel(Context& context, const char* name, vx_enum id, uint32_t parameter_count,
                   vx_kernel_validate_f validate) {
  require(name && *name && strnlen(name, VX_MAX_KERNEL_NAME) < VX_MAX_KERNEL_NAME,
          VX_ERROR_INVALID_PARAMETERS, "a kernel's name has 1 to 255 characters");
  require(parameter_count >= 1 && parameter_count <= kMostParameters, VX_ERROR_INVALID_PARAMETERS,
          "a kernel has 1 to 128 parameters");
  require(validate != nullptr, VX_ERROR_INVALID_PARAMETERS, "a kernel needs a validator");
  for (const Kernel* other : context.kernels) {
    if (other->id != id && other->kernel_name != name) continue;
    throw Error{VX_ERROR_INVALID_PARAMETERS, other->kernel_name + " has that name or number"};
  }
  Kernel* kernel = context.kernels.emplace_back(new Kernel(context, id, name));
  kernel->parameters.resize(parameter_count, {VX_INPUT, VX_TYPE_INVALID});
  kernel->validate = validate;
  return kernel;
}

Kernel& unfinished_kernel(vx_kernel handle) {
  auto& kernel = object<Kernel>(handle);
  require(!kernel.finalized, VX_ERROR_NOT_SUPPORTED, "the kernel is finalized");
  return kernel;
}

// It stays loaded, since nodes may outlive their module's kernels.
Module open_module(const std::string& name) {
  const int flags = RTLD_NOW | RTLD_NODELETE;
  void* library =
      dlopen((name.find('/') == name.npos ? "lib" + name + ".so" : name).c_str(), flags);
  if (!library) throw Error{VX_ERROR_INVALID_PARAMETERS, dlerror()};
  const Module module{
      reinterpret_cast<vx_publish_kernels_f>(dlsym(library, "vxPublishKernels")),
      reinterpret_cast<vx_unpublish_kernels_f>(dlsym(library, "vxUnpublishKernels"))};
  dlclose(library);
  require(module.publish && module.unpublish, VX_ERROR_INVALID_MODULE,
          "a module must define vxPublishKernels and vxUnpublishKernels");
  return module;
}

}  // namespace

void lower_device_function(const Node& node, const Call& call, Steps& steps) {
  const DeviceFunction& function = *node.kernel->device_function;
  RowStep step{.function = function.name, .cost = function.cost};
  const Shape* first_image = nullptr;
  for (size_t i = 0; i < node.parameters.size(); ++i) {
    require(call.has(i), VX_ERROR_NOT_SUFFICIENT, "a device kernel needs all its parameters");
    const Data& data = call[i];
    if (data.type == VX_TYPE_IMAGE) {
      if (!first_image) first_image = &data.shape;
      require(data.planes.size() == 1, VX_ERROR_INVALID_FORMAT,
              "a device kernel takes images of one plane");
      require(data.shape.width == first_image->width && data.shape.height == first_image->height,
              VX_ERROR_INVALID_DIMENSION, "a device kernel's images have one size");
      if (node.writes(i)) {
        step.outputs.push_back({data.planes[0]});
      } else {
        step.inputs.push_back({data.planes[0], function.radius, function.radius, call.border()});
      }
      continue;
    }
    require(!node.writes(i) && data.storage, VX_ERROR_NOT_SUPPORTED,
            "a device kernel writes only images, and reads no pyramid or object array");
    uint32_t word = 0;
    if (data.type == VX_TYPE_SCALAR) {
      require(data.item_bytes <= 4, VX_ERROR_INVALID_TYPE,
              "a device kernel's scalars have at most 4 bytes");
      std::memcpy(&word, data.bytes().data(), data.item_bytes);
    } else {
      word = steps.read(data);
    }
    step.arguments += bytes_of(word);
  }
  require(!step.outputs.empty(), VX_ERROR_NOT_SUPPORTED, "a device kernel must write an image");
  steps.add(std::move(step));
}

}  // namespace paag::vx

using namespace paag::vx;

vx_kernel vxGetKernelByName(vx_context context, const vx_char* name) {
  return handed_out<vx_kernel>(context, [&] {
    const std::string wanted = name ? name : "";
    return find_kernel(
        context, [&](const Kernel& kernel) { return kernel.kernel_name == wanted; },
        "named '" + wanted + "'");
  });
}

vx_kernel vxGetKernelByEnum(vx_context context, vx_enum id) {
  return handed_out<vx_kernel>(context, [&] {
    return find_kernel(
        context, [&](const Kernel& kernel) { return kernel.id == id; },
        "numbered " + std::to_string(id));
  });
}

vx_status vxQueryKernel(vx_kernel kernel, vx_enum attribute, void* value, vx_size size) {
  return guarded(kernel, [&] {
    const auto& asked = object<Kernel>(kernel);
    const Attribute answer(value, size);
    switch (attribute) {
      case VX_KERNEL_PARAMETERS:
        return answer.put<vx_uint32>(asked.parameters.size());
      case VX_KERNEL_NAME:
        return answer.put_text(asked.kernel_name);
      case VX_KERNEL_ENUM:
        return answer.put<vx_enum>(asked.id);
      case VX_KERNEL_LOCAL_DATA_SIZE:
        return answer.put<vx_size>(asked.local_data_size);
      default:
        Attribute::refuse_unknown();
    }
  });
}

vx_parameter vxGetKernelParameterByIndex(vx_kernel kernel, vx_uint32 index) {
  return handed_out<vx_parameter>(
      kernel, [&] { return new Parameter(object<Kernel>(kernel), nullptr, index); });
}

vx_kernel vxAddUserKernel(vx_context context, const vx_char* name, vx_enum id, vx_kernel_f run,
                          vx_uint32 parameter_count, vx_kernel_validate_f validate,
                          vx_kernel_initialize_f initialize,
                          vx_kernel_deinitialize_f deinitialize) {
  return handed_out<vx_kernel>(context, [&] {
    auto& owner = object<Context>(context);
    require(run != nullptr, VX_ERROR_INVALID_PARAMETERS, "a kernel needs a function");
    Kernel* kernel = add_kernel(owner, name, id, parameter_count, validate);
    kernel->run = run;
    kernel->initialize = initialize;
    kernel->deinitialize = deinitialize;
    return kernel;
  });
}

vx_kernel vxAddDeviceKernelPAAG(vx_context context, const vx_char* name, vx_enum id,
                                const char* row_function, vx_uint32 radius,
                                vx_float32 cycles_per_pixel, vx_uint32 parameter_count,
                                vx_kernel_validate_f validate) {
  return handed_out<vx_kernel>(context, [&] {
    auto& owner = object<Context>(context);
    require_pointer(row_function);
    require(radius <= 32 && cycles_per_pixel > 0 && cycles_per_pixel < 1e9,
            VX_ERROR_INVALID_PARAMETERS, "the radius is at most 32, and the cycles are positive");
    Kernel* kernel = add_kernel(owner, name, id, parameter_count, validate);
    kernel->device_function = {row_function, radius, cycles_per_pixel};
    return kernel;
  });
}

vx_status vxAddParameterToKernel(vx_kernel kernel, vx_uint32 index, vx_enum direction, vx_enum type,
                                 vx_enum state) {
  return guarded(kernel, [&] {
    Kernel& changed = unfinished_kernel(kernel);
    const vx_status invalid = VX_ERROR_INVALID_PARAMETERS;
    require(index < changed.parameters.size(), invalid, "the kernel has fewer parameters");
    require(direction == VX_INPUT || direction == VX_OUTPUT, invalid,
            "a parameter is an input or an output");
    require(state == VX_PARAMETER_STATE_REQUIRED || state == VX_PARAMETER_STATE_OPTIONAL, invalid,
            "a parameter is required or optional");
    require(is_data_type(type) || type == VX_TYPE_REFERENCE || changed.context->size_of(type) > 0,
            invalid, "a parameter is a data object, or the type of a scalar");
    require(type != VX_TYPE_DELAY || direction == VX_INPUT, invalid, "a delay cannot be an output");
    changed.parameters[index] = {direction, type, state};
  });
}

vx_status vxSetKernelAttribute(vx_kernel kernel, vx_enum attribute, const void* value,
                               vx_size size) {
  return guarded(kernel, [&] {
    Kernel& changed = unfinished_kernel(kernel);
    if (attribute != VX_KERNEL_LOCAL_DATA_SIZE) Attribute::refuse_unknown();
    changed.local_data_size = Attribute(value, size).get<vx_size>();
  });
}

vx_status vxFinalizeKernel(vx_kernel kernel) {
  return guarded(kernel, [&] {
    auto& finished = object<Kernel>(kernel);
    for (const ParameterSpec& parameter : finished.parameters) {
      require(parameter.type != VX_TYPE_INVALID, VX_ERROR_INVALID_PARAMETERS,
              "each parameter needs its vxAddParameterToKernel");
    }
    finished.finalized = true;
  });
}

vx_status vxRemoveKernel(vx_kernel kernel) {
  return guarded(kernel, [&] {
    const Hold<Kernel> removed = &object<Kernel>(kernel);
    require(!removed->builtin, VX_ERROR_INVALID_PARAMETERS, "a built-in kernel cannot be removed");
    removed->application_holds = 0;
    std::erase(removed->context->kernels, removed);
  });
}

vx_status vxRegisterKernelLibrary(vx_context context, const vx_char* name,
                                  vx_publish_kernels_f publish, vx_unpublish_kernels_f unpublish) {
  return guarded(context, [&] {
    auto& modules = object<Context>(context).modules;
    require(name && publish && unpublish, VX_ERROR_INVALID_PARAMETERS, "a pointer is null");
    require(modules.emplace(name, Module{publish, unpublish}).second, VX_ERROR_INVALID_PARAMETERS,
            "a module has that name already");
  });
}

vx_status vxLoadKernels(vx_context context, const vx_char* name) {
  return guarded(context, [&] {
    auto& modules = object<Context>(context).modules;
    require_pointer(name);
    if (!modules.contains(name)) modules.emplace(name, open_module(name));
    Module& module = modules[name];
    const vx_status status = module.loads == 0 ? module.publish(context) : VX_SUCCESS;
    require(status == VX_SUCCESS, status, "the module failed to publish its kernels");
    ++module.loads;
  });
}

vx_status vxUnloadKernels(vx_context context, const vx_char* name) {
  return guarded(context, [&]() -> vx_status {
    auto& modules = object<Context>(context).modules;
    require(name && modules.contains(name) && modules[name].loads > 0, VX_ERROR_INVALID_PARAMETERS,
            "no module of that name is loaded");
    Module& module = modules[name];
    return --module.loads == 0 ? module.unpublish(context) : VX_SUCCESS;
  });
}
