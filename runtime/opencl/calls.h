// How the loader's calls reach our functions, which hold the lock and throw their refusals.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

#include "runtime/opencl/objects.h"

namespace paag::opencl {

// Runs `body` under the lock, then the callbacks that have come due.
Refusal guarded(llvm::function_ref<void()> body);

// Lets other threads in until one of them has made `is_done` true.
void wait_until(llvm::function_ref<bool()> is_done);

template <auto Function>
struct Guarded;

template <class... Args, void (*Function)(Args...)>
struct Guarded<Function> {
  static cl_int CL_API_CALL call(Args... arguments) {
    return guarded([&] { Function(arguments...); }).status;
  }
};

template <class Result, class... Args, Result* (*Function)(Args...)>
struct Guarded<Function> {
  static Result* CL_API_CALL call(Args... arguments, cl_int* status) {
    Result* result = nullptr;
    const Refusal refusal = guarded([&] { result = Function(arguments...); });
    if (status != nullptr) *status = refusal.status;
    return refusal.status == CL_SUCCESS ? result : static_cast<Result*>(refusal.result);
  }
};

// A function that gives nothing stands for one that gives a status; one that gives a pointer, for
// one with a last parameter for the status.
template <auto Function>
constexpr auto entry = &Guarded<Function>::call;

// The last three parameters of each clGet...Info.
struct Answer {
  size_t capacity;
  void* place;
  size_t* size;

  template <class T>
  void list(std::span<const T> values) const {
    require(place == nullptr || capacity >= values.size_bytes(), CL_INVALID_VALUE);
    if (place != nullptr) std::ranges::copy(std::as_bytes(values), static_cast<std::byte*>(place));
    if (size != nullptr) *size = values.size_bytes();
  }

  template <class T>
  void value(std::type_identity_t<T> one) const {
    list<T>({&one, 1});
  }

  void text(const std::string& letters) const { list<char>({letters.c_str(), letters.size() + 1}); }
};

template <class Function>
struct QueryOf;

template <class... Subject>
struct QueryOf<void (*)(const Answer&, cl_uint, Subject...)> {
  template <auto Function>
  static void call(Subject... subject, cl_uint name, size_t capacity, void* place, size_t* size) {
    Function({capacity, place, size}, name, subject...);
  }
};

// For a function of an Answer, the question's name and whatever is asked about.
template <auto Function>
constexpr auto query = entry<&QueryOf<decltype(Function)>::template call<Function>>;

// Each file of api/ fills its part of the table.
void add_platform_calls(cl_icd_dispatch& table);
void add_device_calls(cl_icd_dispatch& table);
void add_queue_calls(cl_icd_dispatch& table);
void add_buffer_calls(cl_icd_dispatch& table);
void add_transfer_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);
void add_kernel_calls(cl_icd_dispatch& table);
void add_left_out_calls(cl_icd_dispatch& table);

}  // namespace paag::opencl
