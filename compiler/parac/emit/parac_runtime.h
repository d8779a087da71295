// What the C that paag-parac writes needs in order to run its loops through OpenCL 1.2.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What only a loop uses has moved to a kernel, and matrices are initialised without inner braces.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wmissing-braces"

#define PARAC_OWNED __attribute__((cleanup(parac_release)))
#define PARAC_MIN(a, b) ((b) < (a) ? (b) : (a))
#define PARAC_MAX(a, b) ((a) < (b) ? (b) : (a))
#define PARAC_LARGEST (1 << 30)  // elements of a matrix, and iterations of a loop

typedef struct {
  const char* title;
  int is_vector;
} ParacName;

typedef struct {
  const char* file;
  const ParacName* names;  // as faults number them
  size_t group_size, groups_per_unit;
  const char* kernels;
} ParacProgram;

typedef struct {
  const char* title;
  const void* host;
  int64_t rows, columns;
  size_t element_size;
  enum { PARAC_READ, PARAC_WRITTEN, PARAC_FUSED } role;
} ParacMatrix;

typedef struct {
  const void* value;
  size_t size;
} ParacScalar;

typedef struct {
  const ParacProgram* program;
  int line;
  const ParacMatrix* matrices;  // each list ends in zeros
  const ParacScalar* scalars;
  const char *checked, *interior;
  int64_t range[4], inner[4];  // first row, end row, first column, end column
  int multiple[2];             // the interior's kernel takes only a multiple of these
} ParacLoop;

// A matrix on the device. It stays there while one loop follows another.
typedef struct ParacCopy {
  ParacMatrix matrix;
  cl_mem buffer;
  int changed;
  struct ParacCopy* next;
} ParacCopy;

static struct {
  const ParacProgram* program;
  int line;
  cl_context context;
  cl_command_queue queue;
  cl_program kernels;
  cl_mem fault;
  size_t items;
  int profiles;
  ParacCopy* copies;
} parac;

__attribute__((noreturn, format(printf, 1, 2))) static void parac_fail(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  if (parac.program) fprintf(stderr, "%s:%d: ", parac.program->file, parac.line);
  fputs("error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  exit(EXIT_FAILURE);
}

static void parac_check(cl_int status, const char* action) {
  if (status != CL_SUCCESS) parac_fail("OpenCL could not %s (error %d)", action, status);
}

static inline void* parac_wrap(const void* pointer) { return (void*)pointer; }

static inline void* parac_allocate(int64_t count, size_t size) {
  void* memory = count < 0 ? NULL : calloc(PARAC_MAX(count, 1), PARAC_MAX(size, 1));
  if (!memory) parac_fail("there is no memory for %lld times %zu bytes", (long long)count, size);
  return memory;
}

static inline void parac_release(const void* variable) {
  void* memory;
  memcpy(&memory, variable, sizeof memory);
  free(memory);
}

static cl_mem parac_buffer(const void* contents, size_t size) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(parac.context, size ? CL_MEM_COPY_HOST_PTR : 0, size ? size : 8,
                                 size ? (void*)contents : NULL, &status);
  parac_check(status, "allocate a matrix");
  return buffer;
}

static void parac_read(cl_mem buffer, void* host, size_t size) {
  if (size == 0) return;
  parac_check(clEnqueueReadBuffer(parac.queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL),
              "finish the loop");
}

static void parac_start(const ParacLoop* loop) {
  parac.program = loop->program;
  parac.line = loop->line;
  if (parac.context) return;
  cl_platform_id platform;
  cl_device_id device;
  cl_uint units;
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
    parac_fail(
        "there is no OpenCL device; set OCL_ICD_VENDORS to a driver's file, such as paag.icd");
  }
  parac_check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL),
              "describe the device");
  parac.items = units * loop->program->groups_per_unit * loop->program->group_size;
  parac.profiles = getenv("PARAC_PROFILE") != NULL;
  cl_int status;
  parac.context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  parac_check(status, "open the device");
  parac.queue = clCreateCommandQueue(parac.context, device,
                                     parac.profiles ? CL_QUEUE_PROFILING_ENABLE : 0, &status);
  parac_check(status, "make a queue");
  const char* text = loop->program->kernels;
  parac.kernels = clCreateProgramWithSource(parac.context, 1, &text, NULL, &status);
  parac_check(status, "take the kernels");
  if (clBuildProgram(parac.kernels, 1, &device, "-w", NULL, NULL) != CL_SUCCESS) {
    size_t size = 0;
    clGetProgramBuildInfo(parac.kernels, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char* log = parac_allocate(1, size + 1);
    clGetProgramBuildInfo(parac.kernels, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    parac_fail("the device cannot build the kernels; is it the --target that they are for?\n%s",
               log);
  }
  const cl_int no_fault[6] = {0};
  parac.fault = parac_buffer(no_fault, sizeof no_fault);
}

static size_t parac_bytes(const ParacMatrix* matrix) {
  return matrix->rows * matrix->columns * matrix->element_size;
}

// Ends the program if a loop went past a border; else brings the results to the host.
static void parac_finish(void) {
  cl_int fault[6];
  parac_read(parac.fault, fault, sizeof fault);
  if (fault[0] != 0) {
    parac.line = fault[0];
    if (fault[1] < 0) parac_fail("the shapes of these matrices differ");
    const ParacName name = parac.program->names[fault[1]];
    const char* advice = "and no parac_border_rule gives it";
    if (name.is_vector) {
      parac_fail("%s[%d] is outside the vector of %d, %s", name.title, fault[3], fault[5], advice);
    }
    parac_fail("%s[%d][%d] is outside the %dx%d matrix, %s", name.title, fault[2], fault[3],
               fault[4], fault[5], advice);
  }
  while (parac.copies) {
    ParacCopy* copy = parac.copies;
    if (copy->changed)
      parac_read(copy->buffer, (void*)copy->matrix.host, parac_bytes(&copy->matrix));
    clReleaseMemObject(copy->buffer);
    parac.copies = copy->next;
    free(copy);
  }
}

static int parac_overlap(const ParacMatrix* a, const ParacMatrix* b) {
  return (uintptr_t)a->host < (uintptr_t)b->host + parac_bytes(b) &&
         (uintptr_t)b->host < (uintptr_t)a->host + parac_bytes(a);
}

static int parac_same(const ParacMatrix* a, const ParacMatrix* b) {
  return a->host == b->host && parac_bytes(a) == parac_bytes(b) && !strcmp(a->title, b->title);
}

// Matrices that overlap get a copy each, so a loop reads what was there before it.
static void parac_check_matrices(const ParacMatrix* matrices) {
  int stale = 0;
  for (const ParacMatrix* one = matrices; one->title; one++) {
    if (!one->host) parac_fail("'%s' wraps a null pointer", one->title);
    if (one->rows < 0 || one->columns < 0 || one->rows * one->columns > PARAC_LARGEST) {
      parac_fail("'%s' is %lldx%lld, but a matrix has from 0 to 2^30 elements", one->title,
                 (long long)one->rows, (long long)one->columns);
    }
    for (const ParacMatrix* other = matrices; other != one; other++) {
      if (!parac_overlap(one, other)) continue;
      if (one->role == PARAC_FUSED || other->role == PARAC_FUSED) {
        parac_fail("'%s' and '%s' overlap; separate them, or translate with --without fuse",
                   other->title, one->title);
      }
      if (one->role == PARAC_WRITTEN && other->role == PARAC_WRITTEN) {
        parac_fail("the loop writes both '%s' and '%s', which overlap", other->title, one->title);
      }
    }
    for (const ParacCopy* copy = parac.copies; copy; copy = copy->next) {
      stale |= parac_overlap(one, &copy->matrix) && !parac_same(one, &copy->matrix);
    }
  }
  if (stale) parac_finish();
}

static cl_mem parac_copy_of(const ParacMatrix* matrix) {
  ParacCopy* copy = parac.copies;
  while (copy && !parac_same(matrix, &copy->matrix)) copy = copy->next;
  if (!copy) {
    copy = parac_allocate(1, sizeof *copy);
    *copy = (ParacCopy){*matrix, parac_buffer(matrix->host, parac_bytes(matrix)), 0, parac.copies};
    parac.copies = copy;
  }
  copy->changed |= matrix->role != PARAC_READ;
  return copy->buffer;
}

static void parac_launch(const ParacLoop* loop, const char* name, const cl_int4 rectangles[2],
                         cl_mem totals) {
  cl_int status;
  cl_kernel kernel = clCreateKernel(parac.kernels, name, &status);
  parac_check(status, "find the loop's kernel");
  cl_uint place = 0;
  for (const ParacMatrix* matrix = loop->matrices; matrix->title; matrix++) {
    const cl_mem buffer = parac_copy_of(matrix);
    status |= clSetKernelArg(kernel, place++, sizeof buffer, &buffer);
  }
  for (const ParacScalar* scalar = loop->scalars; scalar->value; scalar++) {
    status |= clSetKernelArg(kernel, place++, scalar->size, scalar->value);
  }
  status |= clSetKernelArg(kernel, place++, sizeof parac.fault, &parac.fault);
  status |= clSetKernelArg(kernel, place++, sizeof(cl_int4), &rectangles[0]);
  status |= clSetKernelArg(kernel, place++, sizeof(cl_int4), &rectangles[1]);
  if (totals) status |= clSetKernelArg(kernel, place, sizeof totals, &totals);
  parac_check(status, "pass the loop's arguments");
  cl_event event;
  parac_check(clEnqueueNDRangeKernel(parac.queue, kernel, 1, NULL, &parac.items,
                                     &loop->program->group_size, 0, NULL, &event),
              "run the loop");
  if (parac.profiles) {
    cl_ulong start, end;
    parac_check(clWaitForEvents(1, &event), "finish the loop");
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL);
    clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    fprintf(stderr, "%s: %llu ns\n", name, (unsigned long long)(end - start));
  }
  clReleaseEvent(event);
  clReleaseKernel(kernel);
}

static inline void parac_run(const ParacLoop* loop, cl_mem totals) {
  parac_start(loop);
  const int64_t rows = loop->range[1] - loop->range[0], columns = loop->range[3] - loop->range[2];
  if (rows <= 0 || columns <= 0) return;
  if (rows > PARAC_LARGEST / columns) parac_fail("the loop has more than 2^30 iterations");
  parac_check_matrices(loop->matrices);
  cl_int4 rectangles[2];
  int64_t inside = loop->interior != NULL;
  for (int axis = 0; axis < 2; axis++) {
    const int64_t first = loop->inner[2 * axis], length = loop->inner[2 * axis + 1] - first;
    const int64_t used = inside && length > 0 ? length - length % loop->multiple[axis] : 0;
    inside *= used;
    rectangles[0].s[2 * axis] = (cl_int)loop->range[2 * axis];
    rectangles[0].s[2 * axis + 1] = (cl_int)loop->range[2 * axis + 1];
    rectangles[1].s[2 * axis] = (cl_int)first;
    rectangles[1].s[2 * axis + 1] = (cl_int)(first + used);
  }
  if (inside == 0) memset(&rectangles[1], 0, sizeof(cl_int4));
  if (inside > 0) parac_launch(loop, loop->interior, rectangles, totals);
  if (inside < rows * columns) parac_launch(loop, loop->checked, rectangles, totals);
}

// Gives each work-item's part of the result, in memory to be freed.
static inline void* parac_reduce(const ParacLoop* loop, const void* identity, size_t size) {
  parac_start(loop);
  char* totals = parac_allocate((int64_t)parac.items, size);
  for (size_t i = 0; i < parac.items; i++) memcpy(totals + i * size, identity, size);
  cl_mem buffer = parac_buffer(totals, parac.items * size);
  parac_run(loop, buffer);
  parac_finish();
  parac_read(buffer, totals, parac.items * size);
  clReleaseMemObject(buffer);
  return totals;
}
