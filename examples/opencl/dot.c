// A dot product in ordinary OpenCL: each group sums its share in local memory.
//
//   cc examples/opencl/dot.c -lOpenCL -o dot
//   OCL_ICD_VENDORS=build/lib/paag.icd PAAG_OPTIONS='--pes 8x8' ./dot

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 16, GROUP = 64 };

static const char* source =
    "kernel void product(global const int* x, global int* total, local int* sums) {\n"
    "  const int me = get_local_id(0);\n"
    "  sums[me] = x[get_global_id(0)] * x[get_global_id(0)];\n"
    "  for (int span = get_local_size(0) / 2; span > 0; span /= 2) {\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (me < span) sums[me] += sums[me + span];\n"
    "  }\n"
    "  if (me == 0) atomic_add(total, sums[0]);\n"
    "}\n";

static void check(cl_int status, const char* step) {
  if (status == CL_SUCCESS) return;
  fprintf(stderr, "dot: cannot %s: OpenCL's status is %d\n", step, status);
  exit(1);
}

int main(void) {
  static cl_int x[COUNT];
  cl_int total = 0, expected = 0, status;
  for (int i = 0; i < COUNT; i++) {
    x[i] = i % 100;
    expected += x[i] * x[i];
  }

  cl_platform_id platform;
  cl_device_id device;
  char name[256];
  check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL), "name the device");
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status, "make a context");
  cl_command_queue queue = clCreateCommandQueue(context, device, CL_QUEUE_PROFILING_ENABLE, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  check(clBuildProgram(program, 0, NULL, "", NULL, NULL), "build the program");

  cl_kernel kernel = clCreateKernel(program, "product", NULL);
  cl_mem input = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof x, x, NULL);
  cl_mem output = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof total, &total, NULL);
  clSetKernelArg(kernel, 0, sizeof input, &input);
  clSetKernelArg(kernel, 1, sizeof output, &output);
  clSetKernelArg(kernel, 2, GROUP * sizeof(cl_int), NULL);
  const size_t global = COUNT, local = GROUP;
  cl_event run;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, &run), "launch");
  check(clEnqueueReadBuffer(queue, output, CL_TRUE, 0, sizeof total, &total, 0, NULL, NULL),
        "read");

  cl_ulong start, end;
  clGetEventProfilingInfo(run, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
  clGetEventProfilingInfo(run, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
  printf("%s: %d (%s) in %llu ns\n", name, total, total == expected ? "right" : "wrong",
         (unsigned long long)(end - start));
  return total != expected;
}
