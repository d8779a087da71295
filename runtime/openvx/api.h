// What every function of the API does: take the lock, check handles, and turn errors into statuses.
#pragma once

#include <cstring>
#include <mutex>
#include <span>
#include <type_traits>

#include "runtime/openvx/reference.h"

namespace paag::vx {

// One lock serves the library, since all contexts share one array. Callbacks may call back in.
std::recursive_mutex& library_mutex();

// Null unless the handle is of a live object.
Reference* find_object(const void* handle);

// Throws VX_ERROR_INVALID_REFERENCE. VX_TYPE_REFERENCE stands for any type.
Reference& checked_object(const void* handle, vx_enum type);

template <class T>
T& object(const void* handle, vx_enum type = T::kType) {
  return static_cast<T&>(checked_object(handle, type));
}

template <class Handle = vx_reference>
Handle handle_of(Reference* object) {
  return reinterpret_cast<Handle>(object);
}

void log(Reference& about, vx_status status, const std::string& message);

// Within a catch block: what was thrown, as an Error.
Error current_error();

// Within a catch block: logs what was thrown.
vx_status report_error(const void* handle, const char* function);

// What a failed creation returns: vxGetStatus gives its status. Null if there is no context.
Reference* error_object(const void* handle, vx_status status);

template <class Body>
vx_status guarded(const void* handle, Body body, const char* function = __builtin_FUNCTION()) {
  const std::scoped_lock lock(library_mutex());
  try {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
      return VX_SUCCESS;
    } else {
      return body();
    }
  } catch (...) {
    return report_error(handle, function);
  }
}

// Hands the object that `body` gives to the application.
template <class Handle, class Body>
Handle handed_out(const void* owner, Body body, const char* function = __builtin_FUNCTION()) {
  const std::scoped_lock lock(library_mutex());
  try {
    const auto held = body();
    ++held->application_holds;
    return handle_of<Handle>(held);
  } catch (...) {
    return handle_of<Handle>(error_object(owner, report_error(owner, function)));
  }
}

vx_status release_object(const void* handle, vx_enum type, const char* function);

template <class Handle>
vx_status release(Handle* handle, vx_enum type, const char* function = __builtin_FUNCTION()) {
  const vx_status status = release_object(handle ? *handle : nullptr, type, function);
  if (status == VX_SUCCESS) *handle = nullptr;
  return status;
}

inline void require_pointer(const void* pointer) {
  require(pointer != nullptr, VX_ERROR_INVALID_PARAMETERS, "a pointer is null");
}

// The application's buffer for an attribute.
class Attribute {
 public:
  Attribute(const void* bytes, size_t size) : bytes_(const_cast<void*>(bytes)), size_(size) {}

  template <class T>
  void put(const std::type_identity_t<T>& value) const {
    const auto bytes = std::as_bytes(std::span(&value, 1));
    std::memcpy(checked(bytes.size()), bytes.data(), bytes.size());
  }
  template <class T>
  T get() const {
    T value;
    std::memcpy(static_cast<void*>(&value), checked(sizeof(T)), sizeof(T));
    return value;
  }

  // The buffer may be larger than the list.
  void put_list(const void* list, size_t size) const;

  // Cut short if need be.
  void put_text(const std::string& text) const;

  [[noreturn]] static void refuse_unknown();

 private:
  void* checked(size_t size) const;

  void* bytes_;
  size_t size_;
};

std::string type_name(vx_enum type);

}  // namespace paag::vx
