// Commands run as soon as all that they wait for has, in the thread whose call made that so.
#pragma once

#include <span>

#include "runtime/opencl/objects.h"

namespace paag::opencl {

// What every clEnqueue... is told. Making one checks it.
class Order {
 public:
  Order(cl_command_queue queue, cl_uint count, const cl_event* awaited, cl_event* event);

  const _cl_context& context() const { return *queue_.context; }

  // A buffer of the queue's context.
  Ref<_cl_mem> buffer(cl_mem handle) const;

  void submit(cl_command_type type, std::function<void(_cl_event&)> work,
              bool blocks = false) const;

 private:
  _cl_command_queue& queue_;
  std::span<const cl_event> awaited_;
  cl_event* event_;
};

// Also runs the commands that can then.
void complete_user_event(_cl_event& event, cl_int status);

void call_back_if_due(_cl_event& event);

}  // namespace paag::opencl
