#include "runtime/openvx/reference.h"

#include <cstdarg>
#include <cstdio>
#include <map>
#include <unordered_set>

#include "runtime/openvx/api.h"
#include "runtime/openvx/context.h"

namespace paag::vx {
namespace {

// Never destroyed, so that an application's static destructors may still release objects.
std::unordered_set<const void*>& live_objects() {
  static auto& objects = *new std::unordered_set<const void*>;
  return objects;
}

struct ErrorObject : Reference {
  ErrorObject(Context* context, vx_status status)
      : Reference(context, VX_TYPE_ERROR), status(status) {}
  vx_status status;
};

}  // namespace

Reference::Reference(Context* context, vx_enum type) : context(context), type(type) {
  live_objects().insert(this);
  if (type != VX_TYPE_CONTEXT && type != VX_TYPE_ERROR) number = context->adopt(*this);
}

Reference::~Reference() {
  live_objects().erase(this);
  if (number != 0) context->objects.erase(number);
}

void Reference::delete_if_unheld() {
  if (application_holds != 0 || inner_holds != 0) return;
  inner_holds = 1;  // its destructor may run callbacks that hold and release it
  delete this;
}

std::recursive_mutex& library_mutex() {
  static auto& mutex = *new std::recursive_mutex;
  return mutex;
}

Reference* find_object(const void* handle) {
  return live_objects().contains(handle) ? static_cast<Reference*>(const_cast<void*>(handle))
                                         : nullptr;
}

std::string type_name(vx_enum type) {
  static const char* const kNames[] = {
      "object",      "context",      "graph",        "node",    "kernel",    "parameter",
      "delay",       "LUT",          "distribution", "pyramid", "threshold", "matrix",
      "convolution", "scalar",       "array",        "image",   "remap",     "failed creation",
      "meta format", "object array", "object",       "tensor"};
  const size_t index = type - VX_TYPE_REFERENCE;
  return kNames[index < std::size(kNames) ? index : 0];
}

Reference& checked_object(const void* handle, vx_enum type) {
  Reference* found = find_object(handle);
  if (!found) {
    throw Error{VX_ERROR_INVALID_REFERENCE, "the " + type_name(type) + " is null or was released"};
  }
  if (found->type == VX_TYPE_ERROR || (type != VX_TYPE_REFERENCE && found->type != type)) {
    throw Error{VX_ERROR_INVALID_REFERENCE,
                "expected: " + type_name(type) + "; given: " + type_name(found->type)};
  }
  return *found;
}

void log(Reference& about, vx_status status, const std::string& message) {
  Context& context = *about.context;
  if (!context.log_callback || !context.logging || !about.logging) return;
  context.log_callback(handle_of<vx_context>(&context), handle_of(&about), status,
                       message.substr(0, VX_MAX_LOG_MESSAGE_LEN - 1).c_str());
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return {VX_ERROR_NO_MEMORY, "the host is out of memory"};
  } catch (const std::exception& error) {
    return {VX_FAILURE, error.what()};
  }
}

vx_status report_error(const void* handle, const char* function) {
  const Error error = current_error();
  if (Reference* about = find_object(handle)) {
    log(*about, error.status, function + (": " + error.message));
  }
  return error.status;
}

Reference* error_object(const void* handle, vx_status status) {
  const Reference* owner = find_object(handle);
  if (!owner) return nullptr;
  Hold<Reference>& error = owner->context->errors[status];
  if (!error) error = new ErrorObject(owner->context, status);
  return error;
}

vx_status release_object(const void* handle, vx_enum type, const char* function) {
  const auto body = [&] {
    Reference& released = checked_object(handle, type);
    require(released.application_holds > 0, VX_ERROR_INVALID_REFERENCE,
            "the application does not hold this object");
    --released.application_holds;
    released.delete_if_unheld();
  };
  return guarded(handle, body, function);
}

void* Attribute::checked(size_t size) const {
  require_pointer(bytes_);
  if (size_ != size) {
    throw Error{VX_ERROR_INVALID_PARAMETERS, "the attribute has " + std::to_string(size) +
                                                 " bytes, not " + std::to_string(size_)};
  }
  return bytes_;
}

void Attribute::put_list(const void* list, size_t size) const {
  void* bytes = checked(std::max(size, size_));
  if (size > 0) std::memcpy(bytes, list, size);
}

void Attribute::put_text(const std::string& text) const {
  std::snprintf(static_cast<char*>(checked(std::max<size_t>(size_, 1))), size_, "%s", text.c_str());
}

void Attribute::refuse_unknown() {
  throw Error{VX_ERROR_NOT_SUPPORTED, "the object has no such attribute, or it cannot be set"};
}

}  // namespace paag::vx

using namespace paag::vx;

vx_status vxGetStatus(vx_reference reference) {
  if (!reference) return VX_ERROR_NO_RESOURCES;
  return guarded(nullptr, [&]() -> vx_status {
    const Reference* found = find_object(reference);
    if (!found) return VX_ERROR_INVALID_REFERENCE;
    return found->type == VX_TYPE_ERROR ? static_cast<const ErrorObject*>(found)->status : 0;
  });
}

vx_context vxGetContext(vx_reference reference) {
  const std::scoped_lock lock(library_mutex());
  const Reference* found = find_object(reference);
  return found ? handle_of<vx_context>(found->context) : nullptr;
}

vx_status vxRetainReference(vx_reference reference) {
  return guarded(reference,
                 [&] { ++checked_object(reference, VX_TYPE_REFERENCE).application_holds; });
}

vx_status vxQueryReference(vx_reference reference, vx_enum attribute, void* value, vx_size size) {
  return guarded(reference, [&] {
    const Reference& asked = checked_object(reference, VX_TYPE_REFERENCE);
    const Attribute answer(value, size);
    switch (attribute) {
      case VX_REFERENCE_COUNT:
        return answer.put<vx_uint32>(asked.application_holds);
      case VX_REFERENCE_TYPE:
        return answer.put<vx_enum>(asked.type);
      case VX_REFERENCE_NAME:
        return answer.put<const char*>(asked.name.c_str());
      default:
        Attribute::refuse_unknown();
    }
  });
}

vx_status vxSetReferenceName(vx_reference reference, const vx_char* name) {
  return guarded(reference, [&] {
    checked_object(reference, VX_TYPE_REFERENCE).name =
        name ? std::string(name, strnlen(name, VX_MAX_REFERENCE_NAME - 1)) : "";
  });
}

vx_status vxHint(vx_reference reference, vx_enum hint, const void*, vx_size) {
  return guarded(reference, [&] {
    checked_object(reference, VX_TYPE_REFERENCE);
    require(hint == VX_HINT_PERFORMANCE_DEFAULT || hint == VX_HINT_PERFORMANCE_HIGH_SPEED,
            VX_ERROR_NOT_SUPPORTED, "graphs are always mapped for speed");
  });
}

vx_status vxDirective(vx_reference reference, vx_enum directive) {
  return guarded(reference, [&] {
    Reference& directed = checked_object(reference, VX_TYPE_REFERENCE);
    if (directive == VX_DIRECTIVE_ENABLE_LOGGING || directive == VX_DIRECTIVE_DISABLE_LOGGING) {
      directed.logging = directive == VX_DIRECTIVE_ENABLE_LOGGING;
      return;
    }
    require(directed.type == VX_TYPE_CONTEXT && (directive == VX_DIRECTIVE_ENABLE_PERFORMANCE ||
                                                 directive == VX_DIRECTIVE_DISABLE_PERFORMANCE),
            VX_ERROR_NOT_SUPPORTED, "the object takes no such directive");
    directed.context->measuring = directive == VX_DIRECTIVE_ENABLE_PERFORMANCE;
  });
}

void vxAddLogEntry(vx_reference reference, vx_status status, const char* format, ...) {
  if (status == VX_SUCCESS || !format) return;
  char message[VX_MAX_LOG_MESSAGE_LEN];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  guarded(nullptr, [&] { log(checked_object(reference, VX_TYPE_REFERENCE), status, message); });
}

vx_status vxReleaseReference(vx_reference* handle) { return release(handle, VX_TYPE_REFERENCE); }
vx_status vxReleaseContext(vx_context* handle) { return release(handle, VX_TYPE_CONTEXT); }
vx_status vxReleaseGraph(vx_graph* handle) { return release(handle, VX_TYPE_GRAPH); }
vx_status vxReleaseNode(vx_node* handle) { return release(handle, VX_TYPE_NODE); }
vx_status vxReleaseKernel(vx_kernel* handle) { return release(handle, VX_TYPE_KERNEL); }
vx_status vxReleaseParameter(vx_parameter* handle) { return release(handle, VX_TYPE_PARAMETER); }
vx_status vxReleaseImage(vx_image* handle) { return release(handle, VX_TYPE_IMAGE); }
vx_status vxReleaseScalar(vx_scalar* handle) { return release(handle, VX_TYPE_SCALAR); }
vx_status vxReleaseArray(vx_array* handle) { return release(handle, VX_TYPE_ARRAY); }
vx_status vxReleaseLUT(vx_lut* handle) { return release(handle, VX_TYPE_LUT); }
vx_status vxReleaseDistribution(vx_distribution* handle) {
  return release(handle, VX_TYPE_DISTRIBUTION);
}
vx_status vxReleaseThreshold(vx_threshold* handle) { return release(handle, VX_TYPE_THRESHOLD); }
vx_status vxReleaseMatrix(vx_matrix* handle) { return release(handle, VX_TYPE_MATRIX); }
vx_status vxReleaseConvolution(vx_convolution* handle) {
  return release(handle, VX_TYPE_CONVOLUTION);
}
vx_status vxReleaseRemap(vx_remap* handle) { return release(handle, VX_TYPE_REMAP); }
vx_status vxReleaseTensor(vx_tensor* handle) { return release(handle, VX_TYPE_TENSOR); }
vx_status vxReleasePyramid(vx_pyramid* handle) { return release(handle, VX_TYPE_PYRAMID); }
vx_status vxReleaseObjectArray(vx_object_array* handle) {
  return release(handle, VX_TYPE_OBJECT_ARRAY);
}
vx_status vxReleaseDelay(vx_delay* handle) { return release(handle, VX_TYPE_DELAY); }
