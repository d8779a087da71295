// What the OpenCL tests share. They reach the driver through the system's loader.
#pragma once

#include <CL/cl.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace paag::opencl_test {

using Words = std::vector<cl_uint>;
using Sizes = std::vector<size_t>;

struct LocalBytes {
  size_t count;
};

class OpenclTest : public testing::Test {
 protected:
  void SetUp() override {
    cl_platform_id platform = nullptr;
    ASSERT_EQ(clGetPlatformIDs(1, &platform, nullptr), CL_SUCCESS);
    ASSERT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr), CL_SUCCESS);
    context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, nullptr);
    ASSERT_NE(queue, nullptr);
  }

  cl_program program_of(const std::string& source) const {
    const char* text = source.c_str();
    return clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  }

  std::string log_of(cl_program program) const {
    std::string log(1 << 16, '\0');
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
    return log.substr(0, log.find('\0'));
  }

  // Of the kernel `k`.
  cl_kernel build(cl_program program, const char* options = "") const {
    EXPECT_EQ(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), CL_SUCCESS)
        << log_of(program);
    return clCreateKernel(program, "k", nullptr);
  }
  cl_kernel build(const std::string& source) const { return build(program_of(source)); }

  template <class T>
  cl_mem upload(std::vector<T> values) const {
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, values.size() * sizeof(T), values.data(),
                          nullptr);
  }
  cl_mem zeros(size_t words) const { return upload(Words(words)); }

  template <class T = cl_uint>
  std::vector<T> download(cl_mem buffer) const {
    size_t bytes = 0;
    clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr);
    std::vector<T> values(bytes / sizeof(T));
    EXPECT_EQ(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, values.data(), 0, nullptr, nullptr),
        CL_SUCCESS);
    return values;
  }

  template <class... Arguments>
  static void set_arguments(cl_kernel kernel, const Arguments&... arguments) {
    cl_uint index = 0;
    const auto set = [&]<class T>(const T& value) {
      if constexpr (std::is_same_v<T, LocalBytes>) {
        return clSetKernelArg(kernel, index++, value.count, nullptr);
      } else {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer's size is that of its handle
        return clSetKernelArg(kernel, index++, sizeof(T), static_cast<const void*>(&value));
      }
    };
    EXPECT_THAT(std::vector<cl_int>{set(arguments)...}, testing::Each(CL_SUCCESS));
  }

  cl_int try_launch(cl_kernel kernel, const Sizes& global, const Sizes& local = {},
                    const Sizes& offset = {}) {
    return clEnqueueNDRangeKernel(queue, kernel, global.size(),
                                  offset.empty() ? nullptr : offset.data(), global.data(),
                                  local.empty() ? nullptr : local.data(), 0, nullptr, &last_launch);
  }

  template <class... Arguments>
  void run(cl_kernel kernel, const Sizes& global, const Sizes& local,
           const Arguments&... arguments) {
    set_arguments(kernel, arguments...);
    EXPECT_EQ(try_launch(kernel, global, local), CL_SUCCESS);
  }

  static cl_ulong time_of(cl_event event, cl_profiling_info moment) {
    cl_ulong time = 0;
    EXPECT_EQ(clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr), CL_SUCCESS);
    return time;
  }
  cl_ulong last_duration() const {
    return time_of(last_launch, CL_PROFILING_COMMAND_END) -
           time_of(last_launch, CL_PROFILING_COMMAND_START);
  }

  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_event last_launch = nullptr;
};

// The words f(0), f(1) and so on.
inline Words words_of(size_t count, const auto& formula) {
  Words words(count);
  for (cl_uint i = 0; i < count; ++i) words[i] = formula(i);
  return words;
}

inline Words counting(size_t count) {
  return words_of(count, [](cl_uint i) { return i; });
}

}  // namespace paag::opencl_test
