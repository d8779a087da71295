// Command queues and events.

#include <algorithm>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"
#include "runtime/opencl/commands.h"

namespace paag::opencl {
namespace {

cl_command_queue create_queue(cl_context context, cl_device_id device,
                              cl_command_queue_properties properties) {
  const Ref<_cl_command_queue> queue = new _cl_command_queue;
  queue->context = &_cl_context::from(context);
  require(device == the_device(), CL_INVALID_DEVICE);
  require((properties & ~(CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) == 0,
          CL_INVALID_VALUE);
  queue->properties = properties;
  return queue->hand_out();
}

// This is OpenCL 2.0's, but programs call it whatever the platform's version.
cl_command_queue create_queue_from_list(cl_context context, cl_device_id device,
                                        const cl_queue_properties* list) {
  cl_command_queue_properties properties = 0;
  for (; list != nullptr && list[0] != 0; list += 2) {
    require(list[0] == CL_QUEUE_PROPERTIES, CL_INVALID_VALUE);
    properties = list[1];
  }
  return create_queue(context, device, properties);
}

void queue_info(const Answer& answer, cl_command_queue_info name, cl_command_queue handle) {
  const _cl_command_queue& queue = _cl_command_queue::from(handle);
  switch (name) {
    case CL_QUEUE_CONTEXT:
      return answer.value<cl_context>(queue.context.get());
    case CL_QUEUE_DEVICE:
      return answer.value<cl_device_id>(the_device());
    case CL_QUEUE_REFERENCE_COUNT:
      return answer.value<cl_uint>(queue.handles());
    case CL_QUEUE_PROPERTIES:
      return answer.value<cl_command_queue_properties>(queue.properties);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void flush(cl_command_queue queue) { _cl_command_queue::from(queue); }

void finish_queue(cl_command_queue queue) {
  Order(queue, 0, nullptr, nullptr).submit(CL_COMMAND_MARKER, nullptr, /*blocks=*/true);
}

template <cl_command_type Type>
void enqueue_mark(cl_command_queue queue, cl_uint count, const cl_event* awaited, cl_event* event) {
  Order(queue, count, awaited, event).submit(Type, nullptr);
}

void enqueue_marker(cl_command_queue queue, cl_event* event) {
  require(event != nullptr, CL_INVALID_VALUE);
  enqueue_mark<CL_COMMAND_MARKER>(queue, 0, nullptr, event);
}

void enqueue_barrier(cl_command_queue queue) {
  enqueue_mark<CL_COMMAND_BARRIER>(queue, 0, nullptr, nullptr);
}

std::vector<Ref<_cl_event>> events_of(cl_uint count, const cl_event* list) {
  require(count != 0 && list != nullptr, CL_INVALID_VALUE);
  std::vector<Ref<_cl_event>> events;
  for (cl_event event : std::span(list, count)) {
    events.emplace_back(&_cl_event::from(event));
    require(event->context == events.front()->context, CL_INVALID_CONTEXT);
  }
  return events;
}

void enqueue_wait(cl_command_queue queue, cl_uint count, const cl_event* list) {
  events_of(count, list);
  enqueue_mark<CL_COMMAND_BARRIER>(queue, count, list, nullptr);
}

void wait_for_events(cl_uint count, const cl_event* list) {
  bool all_succeeded = true;
  for (const Ref<_cl_event>& event : events_of(count, list)) {
    wait_until([&] { return event->status <= CL_COMPLETE; });
    all_succeeded &= event->status == CL_COMPLETE;
  }
  require(all_succeeded, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

cl_event create_user_event(cl_context context) {
  const Ref<_cl_event> event = new _cl_event;
  event->context = &_cl_context::from(context);
  return event->hand_out();
}

void set_user_event(cl_event event, cl_int status) {
  require(_cl_event::from(event).type == CL_COMMAND_USER, CL_INVALID_EVENT);
  require(status <= CL_COMPLETE, CL_INVALID_VALUE);
  require(event->status > CL_COMPLETE, CL_INVALID_OPERATION);
  complete_user_event(*event, status);
}

void set_event_callback(cl_event handle, cl_int status,
                        void(CL_CALLBACK* notify)(cl_event, cl_int, void*), void* data) {
  _cl_event& event = _cl_event::from(handle);
  require(notify != nullptr && status >= CL_COMPLETE && status <= CL_SUBMITTED, CL_INVALID_VALUE);
  event.Retain();
  event.callbacks.emplace(status, [=](cl_int told) {
    notify(handle, told, data);
    guarded([&] { handle->Release(); });
  });
  call_back_if_due(event);
}

void event_info(const Answer& answer, cl_event_info name, cl_event handle) {
  const _cl_event& event = _cl_event::from(handle);
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
      return answer.value<cl_command_queue>(event.queue.get());
    case CL_EVENT_CONTEXT:
      return answer.value<cl_context>(event.context.get());
    case CL_EVENT_COMMAND_TYPE:
      return answer.value<cl_command_type>(event.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return answer.value<cl_int>(event.status);
    case CL_EVENT_REFERENCE_COUNT:
      return answer.value<cl_uint>(event.handles());
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void profiling_info(const Answer& answer, cl_profiling_info name, cl_event handle) {
  const _cl_event& event = _cl_event::from(handle);
  require(event.queue && (event.queue->properties & CL_QUEUE_PROFILING_ENABLE) != 0 &&
              event.status == CL_COMPLETE,
          CL_PROFILING_INFO_NOT_AVAILABLE);
  require(name >= CL_PROFILING_COMMAND_QUEUED && name <= CL_PROFILING_COMMAND_END,
          CL_INVALID_VALUE);
  const std::array cycles{event.queued, event.queued, event.start, event.end};
  answer.value<cl_ulong>(the_array().nanoseconds(cycles[name - CL_PROFILING_COMMAND_QUEUED]));
}

}  // namespace

void add_queue_calls(cl_icd_dispatch& table) {
  table.clCreateCommandQueue = entry<create_queue>;
  table.clCreateCommandQueueWithProperties = entry<create_queue_from_list>;
  table.clRetainCommandQueue = entry<_cl_command_queue::retain>;
  table.clReleaseCommandQueue = entry<_cl_command_queue::release>;
  table.clGetCommandQueueInfo = query<queue_info>;
  table.clFlush = entry<flush>;
  table.clFinish = entry<finish_queue>;
  table.clEnqueueMarkerWithWaitList = entry<enqueue_mark<CL_COMMAND_MARKER>>;
  table.clEnqueueBarrierWithWaitList = entry<enqueue_mark<CL_COMMAND_BARRIER>>;
  table.clEnqueueMarker = entry<enqueue_marker>;
  table.clEnqueueBarrier = entry<enqueue_barrier>;
  table.clEnqueueWaitForEvents = entry<enqueue_wait>;
  table.clWaitForEvents = entry<wait_for_events>;
  table.clCreateUserEvent = entry<create_user_event>;
  table.clSetUserEventStatus = entry<set_user_event>;
  table.clSetEventCallback = entry<set_event_callback>;
  table.clRetainEvent = entry<_cl_event::retain>;
  table.clReleaseEvent = entry<_cl_event::release>;
  table.clGetEventInfo = query<event_info>;
  table.clGetEventProfilingInfo = query<profiling_info>;
}

}  // namespace paag::opencl
