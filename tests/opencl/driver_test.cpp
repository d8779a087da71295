// The host's side: builds and their errors, buffers, events and time.

#include <thread>

#include "tests/opencl/harness.h"

namespace paag::opencl_test {
namespace {

using testing::HasSubstr;

constexpr const char* kAddOne = "kernel void k(global uint* x) { x[get_global_id(0)]++; }";

class Driver : public OpenclTest {
 protected:
  std::string errors_of(const std::string& source, const char* options = "") const {
    cl_program program = program_of(source);
    EXPECT_NE(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), CL_SUCCESS);
    return log_of(program);
  }

  cl_program from_binary(const std::string& bytes, cl_int& status) const {
    const size_t size = bytes.size();
    const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
    return clCreateProgramWithBinary(context, 1, &device, &size, &start, nullptr, &status);
  }

  static cl_int status_of(cl_event event) {
    cl_int status = 0;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
    return status;
  }
};

TEST_F(Driver, ErrorsNameTheUsersLine) {
  EXPECT_THAT(errors_of("\xef\xbb\xbf// caf\xc3\xa9\r\nkernel void k() {\r\n  int a = b;\r\n}\r\n"),
              HasSubstr("program.cl:3:11: error: use of undeclared identifier 'b'"));
  EXPECT_THAT(errors_of("int f(void);\nkernel void k(global int* x) {\n  *x = f();\n}"),
              HasSubstr("program.cl:3:8: error: 'f' is used but never defined"));
  EXPECT_THAT(errors_of("int f(int n) {\n  return n ? f(n - 1) : 0;\n}"),
              HasSubstr("program.cl:2:14: error: OpenCL C has no recursion"));
  EXPECT_THAT(errors_of("kernel void k(image2d_t i, global int* x) {\n *x = get_image_width(i); }"),
              HasSubstr("program.cl:2:7: error: the device has no images"));
  EXPECT_THAT(errors_of("kernel void k(double x) {}"), HasSubstr("PAAG_OPENCL_DOUBLE=1"));
  EXPECT_THAT(errors_of(kAddOne, "-cl-nv-verbose"), HasSubstr("'-cl-nv-verbose' is no compiler"));
}

TEST_F(Driver, AFaultEndsTheProcessAtTheUsersLine) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  run(build(kAddOne), {1}, {}, zeros(1));
  EXPECT_EXIT(
      run(build("kernel void k(global int* x) {\n\n  x[1 << 28] = 1;\n}"), {1}, {}, zeros(1)),
      testing::ExitedWithCode(122), "paag-opencl: fault at cycle .*program.cl:3");
  EXPECT_EXIT(run(build("kernel void k(global int* x, global int* y) {\n"
                        "  int sum = y[1 << 28];\n  x[get_global_id(0)] = sum;\n}"),
                  {8}, {}, zeros(8), zeros(1)),
              testing::ExitedWithCode(122), "reads 4 bytes .*program.cl:2");
  EXPECT_EXIT(run(build("kernel void k(global int* x) {\n"
                        "  if (get_local_id(0) == 0) { x[0] = 1; barrier(1); x[1] = 2; }\n"
                        "  else { x[2] = 3; barrier(1); printf(\"!\"); }\n}"),
                  {2}, {2}, zeros(3)),
              testing::ExitedWithCode(122), "program.cl:3");
}

TEST_F(Driver, ABinaryRunsAgainAndADamagedOneIsRefused) {
  cl_program first = program_of(kAddOne);
  build(first);
  size_t size = 0;
  clGetProgramInfo(first, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string bytes(size, '\0');
  char* place = bytes.data();
  clGetProgramInfo(first, CL_PROGRAM_BINARIES, sizeof place, static_cast<void*>(&place), nullptr);

  cl_int status = 0;
  cl_mem numbers = upload(counting(3));
  run(build(from_binary(bytes, status)), {3}, {}, numbers);
  EXPECT_EQ(download(numbers), (Words{1, 2, 3}));
  bytes[size / 2] ^= 1;
  for (const std::string& damaged : {bytes, bytes.substr(0, 30), std::string("ELF")}) {
    EXPECT_EQ(from_binary(damaged, status), nullptr);
    EXPECT_EQ(status, CL_INVALID_BINARY);
  }
}

TEST_F(Driver, PartsCompileWithHeadersAndLink) {
  cl_program header = program_of("uint twice(uint x);");
  const char* name = "lib/twice.h";
  const std::array parts{program_of("uint twice(uint x) { return 2 * x + get_global_id(0); }"),
                         program_of("#include <lib/twice.h>\nkernel void k(global uint* x) {"
                                    "  x[get_global_id(0)] = twice(10); }")};
  for (cl_program part : parts) {
    ASSERT_EQ(clCompileProgram(part, 0, nullptr, "", 1, &header, &name, nullptr, nullptr), 0);
  }
  cl_int status = 0;
  cl_program whole =
      clLinkProgram(context, 0, nullptr, "", 2, parts.data(), nullptr, nullptr, &status);
  cl_mem out = zeros(2);
  run(clCreateKernel(whole, "k", nullptr), {2}, {}, out);
  EXPECT_EQ(download(out), (Words{20, 21}));

  whole = clLinkProgram(context, 0, nullptr, "", 1, &parts[1], nullptr, nullptr, &status);
  EXPECT_EQ(status, CL_LINK_PROGRAM_FAILURE);
  EXPECT_THAT(log_of(whole), HasSubstr("'twice' is used but never defined"));
}

TEST_F(Driver, LaunchesPastTheLimitsAreRefused) {
  cl_kernel kernel = build("kernel void k(local int* x) {}");
  EXPECT_EQ(try_launch(kernel, {4}), CL_INVALID_KERNEL_ARGS);
  set_arguments(kernel, LocalBytes{4});
  EXPECT_EQ(try_launch(kernel, {32, 32}, {32, 16}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel, {10}, {4}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel, {1 << 16, 1 << 16}), CL_INVALID_GLOBAL_WORK_SIZE);
  set_arguments(kernel, LocalBytes{32769});
  EXPECT_EQ(try_launch(kernel, {4}), CL_OUT_OF_RESOURCES);
  cl_int status = 0;
  clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &status);
  EXPECT_EQ(status, CL_INVALID_OPERATION);
}

TEST_F(Driver, RectanglesSubBuffersAndMapsShareTheBytes) {
  Words host = counting(64);
  cl_mem whole = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 256, host.data(), nullptr);
  const cl_buffer_region upper{128, 128};
  run(build(kAddOne), {32}, {},
      clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &upper, nullptr));
  const Sizes corner{4, 3, 0}, origin{0, 0, 0}, region{8, 2, 1}, beside{8, 4, 0}, too_low{0, 7, 0};
  Words got(4);
  const auto read = [&](const Sizes& from) {
    return clEnqueueReadBufferRect(queue, whole, CL_TRUE, from.data(), origin.data(), region.data(),
                                   32, 0, 0, 0, got.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(read(corner), CL_SUCCESS);
  EXPECT_EQ(got, (Words{25, 26, 34, 35}));
  EXPECT_EQ(read(too_low), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueCopyBufferRect(queue, whole, whole, corner.data(), beside.data(),
                                    region.data(), 32, 0, 32, 0, 0, nullptr, nullptr),
            CL_MEM_COPY_OVERLAP);

  void* mapped =
      clEnqueueMapBuffer(queue, whole, CL_TRUE, CL_MAP_WRITE, 252, 4, 0, nullptr, nullptr, nullptr);
  EXPECT_EQ(mapped, &host[63]);
  EXPECT_EQ(std::exchange(host[63], 7), 64);
  clEnqueueUnmapMemObject(queue, whole, mapped, 0, nullptr, nullptr);
  EXPECT_EQ(download(whole)[63], 7);
}

TEST_F(Driver, CommandsWaitForAnotherThreadsEvent) {
  cl_event gate = clCreateUserEvent(context, nullptr);
  clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr);
  cl_kernel kernel = build(kAddOne);
  cl_mem number = zeros(1);
  run(kernel, {1}, {}, number);
  set_arguments(kernel, zeros(1));  // too late to matter
  clReleaseKernel(kernel);
  EXPECT_GT(status_of(last_launch), CL_COMPLETE);
  cl_int seen = 1;
  const auto note = [](cl_event event, cl_int, void* place) {
    *static_cast<cl_int*>(place) = status_of(event);
  };
  clSetEventCallback(last_launch, CL_COMPLETE, note, &seen);
  std::thread opener([&] { clSetUserEventStatus(gate, CL_COMPLETE); });
  EXPECT_EQ(download(number), Words{1});
  opener.join();
  EXPECT_EQ(seen, CL_COMPLETE);
}

TEST_F(Driver, AnOutOfOrderQueuePassesACommandThatThenFails) {
  queue = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, nullptr);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event fill = nullptr;
  cl_mem number = zeros(1);
  const cl_uint pattern = 9;
  clEnqueueFillBuffer(queue, number, &pattern, 4, 0, 4, 1, &gate, &fill);
  EXPECT_EQ(download(number), Words{0});
  clSetUserEventStatus(gate, -1);
  EXPECT_EQ(clWaitForEvents(1, &fill), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(download(number), Words{0});
}

// Each turn is a divide of 18 cycles that the next needs, and at most 6 cycles more.
TEST_F(Driver, ProfilingGivesSimulatedTime) {
  cl_kernel kernel = build(R"(
      kernel void k(global uint* x, uint turns, uint one) {
        uint value = *x;
        while (turns--) value /= one;
        *x = value;
      })");
  run(kernel, {1}, {}, zeros(1), 10000, 1);
  EXPECT_THAT(last_duration(), testing::AllOf(testing::Gt(180000), testing::Lt(240000)));
  const cl_ulong end = time_of(last_launch, CL_PROFILING_COMMAND_END);
  run(kernel, {1}, {}, zeros(1), 1, 1);
  EXPECT_GE(time_of(last_launch, CL_PROFILING_COMMAND_QUEUED), end);
  EXPECT_GT(time_of(last_launch, CL_PROFILING_COMMAND_START), end);
}

// The matrix is in DRAM. A miss at every access would take over 90 cycles on each of 16 PEs.
TEST_F(Driver, ItemsThatWalkDownColumnsShareTheirLines) {
  constexpr cl_uint kSide = 512;
  cl_mem sums = zeros(kSide);
  run(build(R"(
      kernel void k(global const uint* a, global uint* sums, int n) {
        int x = get_global_id(0);
        if (x >= n - 1) return;
        for (int y = 0; y < n; y++) sums[x] += a[y * n + x];
      })"),
      {kSide}, {256}, upload(counting(kSide * kSide)), sums, kSide);
  EXPECT_LT(last_duration(), 40 * kSide * kSide / 16);
  EXPECT_EQ(download(sums), words_of(kSide, [](cl_uint x) {
              return x == kSide - 1 ? 0 : kSide * (x + kSide * (kSide - 1) / 2);
            }));
}

}  // namespace
}  // namespace paag::opencl_test
