#include "runtime/opencl/commands.h"

#include <algorithm>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"

namespace paag::opencl {
namespace {

// Those with commands that wait, in a fixed order so that cycles do not depend on the host.
std::vector<Ref<_cl_command_queue>>& held_queues() {
  static auto* const queues = new std::vector<Ref<_cl_command_queue>>;
  return *queues;
}

bool has_ended(const Ref<_cl_event>& event) { return event->status <= CL_COMPLETE; }

void run_command(_cl_event& command) {
  const auto has_failed = [](const Ref<_cl_event>& event) { return event->status < 0; };
  command.start = command.end = the_array().now();
  command.status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (std::ranges::none_of(command.awaited, has_failed)) {
    if (command.work) command.work(command);
    command.status = CL_COMPLETE;
  }
  command.work = nullptr;
  command.awaited.clear();
  call_back_if_due(command);
}

// Gives whether there was one that could.
bool run_next_command(_cl_command_queue& queue) {
  const bool keeps_order = (queue.properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  for (auto place = queue.pending.begin(); place != queue.pending.end(); ++place) {
    const Ref<_cl_event> command = place->get();  // it outlasts its place
    if (std::ranges::all_of(command->awaited, has_ended) &&
        (place == queue.pending.begin() || !command->awaits_all_earlier)) {
      queue.pending.erase(place);
      run_command(*command);
      return true;
    }
    if (keeps_order || command->type == CL_COMMAND_BARRIER) break;
  }
  return false;
}

void run_commands() {
  auto& queues = held_queues();
  while (std::ranges::any_of(queues, [](const auto& queue) { return run_next_command(*queue); })) {
  }
  std::erase_if(queues, [](const auto& queue) { return queue->pending.empty(); });
}

}  // namespace

Order::Order(cl_command_queue queue, cl_uint count, const cl_event* awaited, cl_event* event)
    : queue_(_cl_command_queue::from(queue)), event_(event) {
  require((count == 0) == (awaited == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  awaited_ = {awaited, count};
  for (cl_event other : awaited_) {
    require(_cl_event::from(other, CL_INVALID_EVENT_WAIT_LIST).context == queue_.context,
            CL_INVALID_CONTEXT);
  }
}

Ref<_cl_mem> Order::buffer(cl_mem handle) const {
  require(_cl_mem::from(handle).context == queue_.context, CL_INVALID_CONTEXT);
  return handle;
}

void Order::submit(cl_command_type type, std::function<void(_cl_event&)> work, bool blocks) const {
  const Ref<_cl_event> command = new _cl_event;
  command->context = queue_.context;
  command->queue = &queue_;
  command->type = type;
  command->queued = the_array().now();
  command->awaited.assign(awaited_.begin(), awaited_.end());
  command->work = std::move(work);
  command->awaits_all_earlier =
      awaited_.empty() && (type == CL_COMMAND_MARKER || type == CL_COMMAND_BARRIER);
  if (queue_.pending.empty()) held_queues().emplace_back(&queue_);
  queue_.pending.push_back(command);
  run_commands();
  if (blocks) {
    wait_until([&] { return has_ended(command); });
    require(command->status == CL_COMPLETE, command->status);
  }
  if (event_ != nullptr) *event_ = command->hand_out();
}

void complete_user_event(_cl_event& event, cl_int status) {
  event.status = status;
  call_back_if_due(event);
  run_commands();
}

void call_back_if_due(_cl_event& event) {
  const auto due = event.callbacks.upper_bound(event.status);
  for (const auto& [status, callback] : std::ranges::subrange(event.callbacks.begin(), due)) {
    call_later([callback, told = event.status < 0 ? event.status : status] { callback(told); });
  }
  event.callbacks.erase(event.callbacks.begin(), due);
}

}  // namespace paag::opencl
