// Kernels, their arguments and their launches.

#include <llvm/ADT/StringRef.h>

#include <bit>

#include "runtime/opencl/array.h"
#include "runtime/opencl/calls.h"
#include "runtime/opencl/commands.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

cl_kernel create_kernel(cl_program handle, const char* name) {
  _cl_program& program = _cl_program::from(handle);
  const std::vector<KernelInfo>& kernels = program.executable().kernels;
  require(name != nullptr, CL_INVALID_VALUE);
  const auto found = std::ranges::find(kernels, name, &KernelInfo::name);
  require(found != kernels.end(), CL_INVALID_KERNEL_NAME);
  return (new _cl_kernel(program, *found))->hand_out();
}

void create_kernels(cl_program handle, cl_uint room, cl_kernel* list, cl_uint* count) {
  _cl_program& program = _cl_program::from(handle);
  const std::vector<KernelInfo>& kernels = program.executable().kernels;
  require(list == nullptr || room >= kernels.size(), CL_INVALID_VALUE);
  if (count != nullptr) *count = kernels.size();
  if (list == nullptr) return;
  for (const KernelInfo& info : kernels) *list++ = (new _cl_kernel(program, info))->hand_out();
}

void set_argument(cl_kernel handle, cl_uint index, size_t size, const void* given) {
  _cl_kernel& kernel = _cl_kernel::from(handle);
  require(index < kernel.arguments.size(), CL_INVALID_ARG_INDEX);
  const KernelArgument& argument = kernel.info.arguments[index];
  ArgumentValue value;
  value.is_set = true;
  if (argument.space == KernelArgument::Local) {
    require(given == nullptr, CL_INVALID_ARG_VALUE);
    require(size != 0, CL_INVALID_ARG_SIZE);
    value.local_bytes = size;
  } else if (argument.space == KernelArgument::Private) {
    require(given != nullptr, CL_INVALID_ARG_VALUE);
    require(argument.type != "sampler_t",
            size == sizeof(cl_sampler) ? CL_INVALID_SAMPLER : CL_INVALID_ARG_SIZE);
    require(size == argument.size, CL_INVALID_ARG_SIZE);
    value.bytes.assign(static_cast<const char*>(given), size);
  } else {
    require(size == sizeof(cl_mem), CL_INVALID_ARG_SIZE);
    if (given != nullptr) value.buffer = *static_cast<const cl_mem*>(given);
    if (value.buffer != nullptr) _cl_mem::from(value.buffer);
  }
  kernel.arguments[index] = value;
}

// Gives where each local argument starts, and last the end of them all.
std::vector<uint64_t> lay_out_local_memory(const _cl_kernel& kernel) {
  std::vector<uint64_t> offsets;
  uint64_t end = kernel.info.local_bytes;
  for (const ArgumentValue& value : kernel.arguments) {
    const uint64_t bytes = std::min<uint64_t>(value.local_bytes, UINT32_MAX);
    // No element needs more alignment than the array has bytes.
    if (bytes != 0) end = round_up(end, std::min<uint64_t>(std::bit_floor(bytes), kMostAlignment));
    offsets.push_back(std::exchange(end, end + bytes));
  }
  offsets.push_back(end);
  return offsets;
}

void kernel_info(const Answer& answer, cl_kernel_info name, cl_kernel handle) {
  const _cl_kernel& kernel = _cl_kernel::from(handle);
  switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
      return answer.text(kernel.info.name);
    case CL_KERNEL_NUM_ARGS:
      return answer.value<cl_uint>(kernel.arguments.size());
    case CL_KERNEL_REFERENCE_COUNT:
      return answer.value<cl_uint>(kernel.handles());
    case CL_KERNEL_CONTEXT:
      return answer.value<cl_context>(kernel.program->context.get());
    case CL_KERNEL_PROGRAM:
      return answer.value<cl_program>(kernel.program.get());
    case CL_KERNEL_ATTRIBUTES:
      return answer.text(kernel.info.attributes);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void argument_info(const Answer& answer, cl_kernel_arg_info name, cl_kernel handle, cl_uint index) {
  require(index < _cl_kernel::from(handle).arguments.size(), CL_INVALID_ARG_INDEX);
  const _cl_program& program = *handle->program;
  require(!program.source || llvm::StringRef(program.options).contains("-cl-kernel-arg-info"),
          CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  const KernelArgument& argument = handle->info.arguments[index];
  const auto flag = [&](const char* qualifier, cl_kernel_arg_type_qualifier bit) {
    return llvm::StringRef(argument.qualifiers).contains(qualifier) ? bit : 0;
  };
  constexpr std::array kSpaces{CL_KERNEL_ARG_ADDRESS_PRIVATE, CL_KERNEL_ARG_ADDRESS_GLOBAL,
                               CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_ADDRESS_LOCAL};
  switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return answer.value<cl_kernel_arg_address_qualifier>(kSpaces.at(argument.space));
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:  // only an image has one
      return answer.value<cl_kernel_arg_access_qualifier>(CL_KERNEL_ARG_ACCESS_NONE);
    case CL_KERNEL_ARG_TYPE_NAME:
      return answer.text(argument.type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return answer.value<cl_kernel_arg_type_qualifier>(
          flag("const", CL_KERNEL_ARG_TYPE_CONST) | flag("restrict", CL_KERNEL_ARG_TYPE_RESTRICT) |
          flag("volatile", CL_KERNEL_ARG_TYPE_VOLATILE));
    case CL_KERNEL_ARG_NAME:
      return answer.text(argument.name);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void group_info(const Answer& answer, cl_kernel_work_group_info name, cl_kernel handle,
                cl_device_id device) {
  const _cl_kernel& kernel = _cl_kernel::from(handle);
  require(device == nullptr || device == the_device(), CL_INVALID_DEVICE);
  const Extent& required = kernel.info.required_size;
  switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return answer.value<size_t>(kMostGroupItems);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return answer.value<std::array<size_t, 3>>({required[0], required[1], required[2]});
    case CL_KERNEL_LOCAL_MEM_SIZE:
      return answer.value<cl_ulong>(lay_out_local_memory(kernel).back());
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:  // the unrolling of a short item loop
      return answer.value<size_t>(4);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return answer.value<cl_ulong>(kernel.info.private_bytes);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

Range read_range(const KernelInfo& kernel, cl_uint dimensions, const size_t* offset,
                 const size_t* global, const size_t* local) {
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  require(global != nullptr, CL_INVALID_GLOBAL_WORK_SIZE);
  Range range;
  range.dimensions = dimensions;
  for (cl_uint i = 0; i < dimensions; ++i) {
    require(global[i] != 0 && global[i] <= UINT32_MAX / volume_of(range.global),
            CL_INVALID_GLOBAL_WORK_SIZE);
    require(offset == nullptr || offset[i] <= UINT32_MAX - global[i], CL_INVALID_GLOBAL_OFFSET);
    range.global[i] = global[i];
    if (offset != nullptr) range.offset[i] = offset[i];
    if (local != nullptr) range.local[i] = std::min<size_t>(local[i], kMostGroupItems * kKiB);
  }
  if (local == nullptr) range.local = choose_group(range.global, configuration()->workers());
  if (kernel.required_size[0] != 0) {
    require(local != nullptr && range.local == kernel.required_size, CL_INVALID_WORK_GROUP_SIZE);
  }
  for (cl_uint i = 0; i < dimensions; ++i) {
    require(range.local[i] != 0 && range.global[i] % range.local[i] == 0,
            CL_INVALID_WORK_GROUP_SIZE);
  }
  if (volume_of(range.local) > kMostGroupItems) {
    say(fmt::format("'{}' is given work-groups of {} items; the most is {}", kernel.name,
                    volume_of(range.local), kMostGroupItems));
    const bool is_too_long = std::ranges::max(range.local) > kMostGroupItems;
    throw Refusal{is_too_long ? CL_INVALID_WORK_ITEM_SIZE : CL_INVALID_WORK_GROUP_SIZE};
  }
  return range;
}

void launch_kernel(const Order& order, cl_command_type type, _cl_kernel& kernel,
                   const Range& range) {
  require(kernel.program->context == &order.context(), CL_INVALID_CONTEXT);
  const std::vector<uint64_t> local_offsets = lay_out_local_memory(kernel);
  std::string bytes;
  std::vector<Ref<_cl_mem>> buffers;
  for (size_t i = 0; i < kernel.arguments.size(); ++i) {
    const ArgumentValue& value = kernel.arguments[i];
    require(value.is_set && (value.buffer == nullptr || _cl_mem::exists(value.buffer)),
            CL_INVALID_KERNEL_ARGS);
    uint32_t word = value.local_bytes != 0 ? local_offsets[i] : 0;
    if (value.buffer != nullptr) word = buffers.emplace_back(order.buffer(value.buffer))->address;
    bytes.resize(kernel.info.arguments[i].offset);
    bytes += value.bytes.empty() ? std::string(reinterpret_cast<char*>(&word), sizeof word)
                                 : value.bytes;
  }
  if (local_offsets.back() > configuration()->most_local_bytes()) {
    throw InputError(
        "'{}' needs {} bytes of local memory; the most is {}, or a worker's share of "
        "a larger pe.scratchpad_kib",
        kernel.info.name, local_offsets.back(), configuration()->most_local_bytes());
  }
  const auto binary = kernel.program->binary;
  const auto run = std::make_shared<KernelRun>(
      the_array().prepare(*binary, kernel.info, range, local_offsets.back()));
  run->arguments = std::move(bytes);
  // It keeps the binary and the buffers, which the application may release meanwhile.
  order.submit(type, [run, binary, buffers](_cl_event& command) {
    const LaunchRecord launch = the_array().run(*run);
    command.start = launch.begin;
    command.end = launch.begin + launch.cycles;
  });
}

void enqueue_range(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                   const size_t* offset, const size_t* global, const size_t* local, cl_uint count,
                   const cl_event* awaited, cl_event* event) {
  const Order order(queue, count, awaited, event);
  _cl_kernel& kernel = _cl_kernel::from(handle);
  launch_kernel(order, CL_COMMAND_NDRANGE_KERNEL, kernel,
                read_range(kernel.info, dimensions, offset, global, local));
}

void enqueue_task(cl_command_queue queue, cl_kernel handle, cl_uint count, const cl_event* awaited,
                  cl_event* event) {
  const Order order(queue, count, awaited, event);
  _cl_kernel& kernel = _cl_kernel::from(handle);
  const size_t one = 1;
  launch_kernel(order, CL_COMMAND_TASK, kernel, read_range(kernel.info, 1, nullptr, &one, &one));
}

}  // namespace

void add_kernel_calls(cl_icd_dispatch& table) {
  table.clCreateKernel = entry<create_kernel>;
  table.clCreateKernelsInProgram = entry<create_kernels>;
  table.clRetainKernel = entry<_cl_kernel::retain>;
  table.clReleaseKernel = entry<_cl_kernel::release>;
  table.clSetKernelArg = entry<set_argument>;
  table.clGetKernelInfo = query<kernel_info>;
  table.clGetKernelArgInfo = query<argument_info>;
  table.clGetKernelWorkGroupInfo = query<group_info>;
  table.clEnqueueNDRangeKernel = entry<enqueue_range>;
  table.clEnqueueTask = entry<enqueue_task>;
}

}  // namespace paag::opencl
