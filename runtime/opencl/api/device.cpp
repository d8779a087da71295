// What the device says of itself.

#include <fmt/core.h>

#include "compiler/opencl/extensions.h"
#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"

namespace paag::opencl {
namespace {

template <class T>
using Facts = std::map<cl_device_info, T>;

constexpr cl_device_fp_config kFloatFeatures = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;

// cl_bool and the enumerations are cl_uint too.
Facts<cl_uint> word_facts(const Configuration& chosen) {
  const Settings& settings = chosen.options.settings;
  Facts<cl_uint> facts{{CL_DEVICE_VENDOR_ID, PAAG_ELF_MACHINE},
                       {CL_DEVICE_MAX_COMPUTE_UNITS, chosen.workers()},
                       {CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, 3},
                       {CL_DEVICE_MAX_CLOCK_FREQUENCY, settings.array_clock_mhz},
                       {CL_DEVICE_ADDRESS_BITS, 32},
                       {CL_DEVICE_MEM_BASE_ADDR_ALIGN, kMostAlignment * 8},
                       {CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, kMostAlignment},
                       {CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, CL_READ_WRITE_CACHE},
                       {CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, settings.memory_line_bytes},
                       {CL_DEVICE_MAX_CONSTANT_ARGS, kMostArgumentBytes / kWordBytes},
                       {CL_DEVICE_LOCAL_MEM_TYPE, CL_LOCAL},
                       {CL_DEVICE_REFERENCE_COUNT, 1},
                       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, 4},
                       {CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, 4},
                       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, 2},
                       {CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, 2},
                       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, chosen.has_double},
                       {CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, chosen.has_double}};
  for (const cl_device_info one :
       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, CL_DEVICE_NATIVE_VECTOR_WIDTH_INT,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
        CL_DEVICE_ENDIAN_LITTLE, CL_DEVICE_AVAILABLE, CL_DEVICE_COMPILER_AVAILABLE,
        CL_DEVICE_LINKER_AVAILABLE, CL_DEVICE_PREFERRED_INTEROP_USER_SYNC}) {
    facts[one] = 1;
  }
  for (const cl_device_info none :
       {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
        CL_DEVICE_IMAGE_SUPPORT, CL_DEVICE_MAX_READ_IMAGE_ARGS, CL_DEVICE_MAX_WRITE_IMAGE_ARGS,
        CL_DEVICE_MAX_SAMPLERS, CL_DEVICE_ERROR_CORRECTION_SUPPORT, CL_DEVICE_HOST_UNIFIED_MEMORY,
        CL_DEVICE_PARTITION_MAX_SUB_DEVICES}) {
    facts[none] = 0;
  }
  return facts;
}

// So are the bit fields.
Facts<cl_ulong> long_facts(const Configuration& chosen) {
  const Settings& settings = chosen.options.settings;
  const Place clusters = Place::whole(settings).clusters(settings);
  return {{CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU},
          {CL_DEVICE_GLOBAL_MEM_SIZE, chosen.heap_bytes()},
          {CL_DEVICE_MAX_MEM_ALLOC_SIZE, chosen.most_buffer_bytes()},
          {CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, chosen.most_buffer_bytes()},
          {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE,
           cl_ulong{settings.bank_kib} * kKiB * clusters.rows * clusters.cols},
          {CL_DEVICE_LOCAL_MEM_SIZE, chosen.most_local_bytes()},
          {CL_DEVICE_SINGLE_FP_CONFIG, kFloatFeatures | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT},
          {CL_DEVICE_DOUBLE_FP_CONFIG, chosen.has_double
                                           ? kFloatFeatures | CL_FP_DENORM | CL_FP_ROUND_TO_ZERO |
                                                 CL_FP_ROUND_TO_INF | CL_FP_SOFT_FLOAT
                                           : 0},
          {CL_DEVICE_EXECUTION_CAPABILITIES, CL_EXEC_KERNEL},
          {CL_DEVICE_QUEUE_PROPERTIES,
           CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE},
          {CL_DEVICE_PARTITION_AFFINITY_DOMAIN, 0}};
}

Facts<size_t> size_facts(const Configuration& chosen) {
  const uint32_t clock_mhz = chosen.options.settings.array_clock_mhz;
  Facts<size_t> facts{{CL_DEVICE_MAX_WORK_GROUP_SIZE, kMostGroupItems},
                      {CL_DEVICE_MAX_PARAMETER_SIZE, kMostArgumentBytes},
                      {CL_DEVICE_PROFILING_TIMER_RESOLUTION, round_up(1000, clock_mhz) / clock_mhz},
                      {CL_DEVICE_PRINTF_BUFFER_SIZE, OPENCL_PRINT_WORDS * kWordBytes}};
  for (const cl_device_info none :
       {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_WIDTH,
        CL_DEVICE_IMAGE3D_MAX_HEIGHT, CL_DEVICE_IMAGE3D_MAX_DEPTH, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE,
        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE}) {
    facts[none] = 0;
  }
  return facts;
}

Facts<std::string> text_facts(const Configuration& chosen) {
  const Settings& settings = chosen.options.settings;
  return {{CL_DEVICE_NAME, fmt::format("PAAG {}x{} {}", settings.array_rows, settings.array_cols,
                                       chosen.options.run.mode == Mode::Simd ? "SIMD" : "MIMD")},
          {CL_DEVICE_VENDOR, "PAAG"},
          {CL_DRIVER_VERSION, PAAG_VERSION},
          {CL_DEVICE_PROFILE, "FULL_PROFILE"},
          {CL_DEVICE_VERSION, "OpenCL 1.2 PAAG"},
          {CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 PAAG"},
          {CL_DEVICE_EXTENSIONS, language_extensions(chosen.has_double)},
          {CL_DEVICE_BUILT_IN_KERNELS, ""}};
}

template <class T>
bool answer_from(const Facts<T>& facts, cl_device_info name, const Answer& answer) {
  const auto fact = facts.find(name);
  if (fact == facts.end()) return false;
  if constexpr (std::is_same_v<T, std::string>) {
    answer.text(fact->second);
  } else {
    answer.value<T>(fact->second);
  }
  return true;
}

void check_device(cl_device_id device) { require(device == the_device(), CL_INVALID_DEVICE); }

void device_info(const Answer& answer, cl_device_info name, cl_device_id device) {
  check_device(device);
  const Configuration& chosen = *configuration();
  switch (name) {
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return answer.value<std::array<size_t, 3>>(
          {kMostGroupItems, kMostGroupItems, kMostGroupItems});
    case CL_DEVICE_PLATFORM:
      return answer.value<cl_platform_id>(the_platform());
    case CL_DEVICE_PARENT_DEVICE:
      return answer.value<cl_device_id>(nullptr);
    case CL_DEVICE_PARTITION_PROPERTIES:
    case CL_DEVICE_PARTITION_TYPE:
      return answer.value<cl_device_partition_property>(0);
    default:
      require(answer_from(word_facts(chosen), name, answer) ||
                  answer_from(long_facts(chosen), name, answer) ||
                  answer_from(size_facts(chosen), name, answer) ||
                  answer_from(text_facts(chosen), name, answer),
              CL_INVALID_VALUE);
  }
}

}  // namespace

cl_device_id the_device() {
  static _cl_device_id device{&dispatch_table()};
  return &device;
}

void add_device_calls(cl_icd_dispatch& table) {
  table.clGetDeviceInfo = query<device_info>;
  table.clRetainDevice = table.clReleaseDevice = entry<check_device>;
}

}  // namespace paag::opencl
