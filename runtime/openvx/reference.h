// What every OpenVX handle points to.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "runtime/openvx/error.h"

namespace paag::vx {

struct Context;

// An object lives while the application or another object holds it, and no longer than its context.
struct Reference {
  Reference(Context* context, vx_enum type);
  Reference(const Reference&) = delete;
  Reference& operator=(const Reference&) = delete;
  virtual ~Reference();

  void delete_if_unheld();

  Context* context;
  vx_enum type;
  uint64_t number = 0;  // in the order of creation within its context
  uint32_t application_holds = 0;
  uint32_t inner_holds = 0;
  bool logging = true;
  std::string name;
};

// One object's hold on another.
template <class T>
class Hold {
 public:
  Hold(T* object = nullptr) : object_(object) {
    if (object_) ++object_->inner_holds;
  }
  Hold(const Hold& other) : Hold(other.object_) {}
  Hold(Hold&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  Hold& operator=(Hold other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Hold() {
    if (!object_) return;
    --object_->inner_holds;
    object_->delete_if_unheld();
  }

  operator T*() const { return object_; }
  T* operator->() const { return object_; }

 private:
  T* object_;
};

}  // namespace paag::vx
