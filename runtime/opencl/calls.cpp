#include "runtime/opencl/calls.h"

#include <condition_variable>
#include <cstdlib>
#include <mutex>

#include "runtime/opencl/array.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

struct Turns {
  std::mutex lock;
  std::condition_variable_any call_ended;
  std::vector<std::function<void()>> callbacks;
};

// Never destroyed: an application may call while it exits.
Turns& turns() {
  static auto* const state = new Turns;
  return *state;
}

void unlock_and_call_back() {
  const auto due = std::exchange(turns().callbacks, {});
  turns().lock.unlock();
  turns().call_ended.notify_all();
  for (const auto& callback : due) callback();
}

}  // namespace

const cl_icd_dispatch& dispatch_table() {
  static const cl_icd_dispatch table = [] {
    cl_icd_dispatch filled{};
    for (const auto add :
         {add_platform_calls, add_device_calls, add_queue_calls, add_buffer_calls,
          add_transfer_calls, add_program_calls, add_kernel_calls, add_left_out_calls}) {
      add(filled);
    }
    return filled;
  }();
  return table;
}

void call_later(std::function<void()> callback) {
  turns().callbacks.push_back(std::move(callback));
}

Refusal guarded(llvm::function_ref<void()> body) {
  Refusal outcome{CL_SUCCESS};
  turns().lock.lock();
  try {
    body();
  } catch (const Refusal& refusal) {
    outcome = refusal;
  } catch (const std::bad_alloc&) {
    outcome.status = CL_OUT_OF_HOST_MEMORY;
  } catch (const DeviceStopped& stop) {
    // Nothing more could run, and a benchmark that ignores statuses would go on to report.
    say(stop.what());
    turns().lock.unlock();
    std::exit(stop.status());
  } catch (const std::exception& error) {
    say(error.what());
    outcome.status = CL_OUT_OF_RESOURCES;
  }
  unlock_and_call_back();
  return outcome;
}

void wait_until(llvm::function_ref<bool()> is_done) {
  while (!is_done()) {
    if (turns().callbacks.empty()) {
      turns().call_ended.wait(turns().lock);
    } else {
      unlock_and_call_back();
      turns().lock.lock();
    }
  }
}

}  // namespace paag::opencl
