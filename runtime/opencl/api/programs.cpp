// Programs: from source or binary; building, compiling and linking.

#include "runtime/opencl/array.h"
#include "runtime/opencl/builds.h"
#include "runtime/opencl/calls.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

using BuildNotify = void(CL_CALLBACK*)(cl_program, void*);

void check_devices(cl_uint count, const cl_device_id* devices) {
  require((count == 0) == (devices == nullptr), CL_INVALID_VALUE);
  for (cl_device_id device : std::span(devices, count)) {
    require(device == the_device(), CL_INVALID_DEVICE);
  }
}

Ref<_cl_program> new_program(cl_context context) {
  Ref<_cl_program> program = new _cl_program;
  program->context = &_cl_context::from(context);
  return program;
}

cl_program create_from_source(cl_context context, cl_uint count, const char** texts,
                              const size_t* lengths) {
  const Ref<_cl_program> program = new_program(context);
  require(count != 0 && texts != nullptr, CL_INVALID_VALUE);
  std::string& source = program->source.emplace();
  for (cl_uint i = 0; i < count; ++i) {
    require(texts[i] != nullptr, CL_INVALID_VALUE);
    const bool has_length = lengths != nullptr && lengths[i] != 0;
    // Many programs count the zero at the end.
    source.append(texts[i], has_length ? strnlen(texts[i], lengths[i]) : std::strlen(texts[i]));
  }
  return program->hand_out();
}

cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* lengths, const unsigned char** binaries,
                              cl_int* statuses) {
  const Ref<_cl_program> program = new_program(context);
  check_devices(count, devices);
  require(count != 0 && lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE);
  for (cl_uint i = 0; i < count; ++i) {
    cl_int status = CL_INVALID_VALUE;
    try {
      if (lengths[i] != 0 && binaries[i] != nullptr) {
        program->binary = std::make_shared<Binary>(
            read_binary({reinterpret_cast<const char*>(binaries[i]), lengths[i]}, "a binary"));
        status = CL_SUCCESS;
      }
    } catch (const InputError& error) {
      say(error.what());
      status = CL_INVALID_BINARY;
    }
    if (statuses != nullptr) statuses[i] = status;
    require(status == CL_SUCCESS, status);
  }
  return program->hand_out();
}

// What clBuildProgram, clCompileProgram and clLinkProgram have in common.
class Attempt {
 public:
  Attempt(_cl_program& program, cl_uint count, const cl_device_id* devices, const char* options,
          BuildNotify notify, void* data)
      : program_(program),
        options_(options == nullptr ? "" : options),
        notify_(notify),
        data_(data) {
    check_devices(count, devices);
    require(notify != nullptr || data == nullptr, CL_INVALID_VALUE);
    require(program.kernels == 0, CL_INVALID_OPERATION);
  }

  template <class Result>
  Result read_options(Result (*read)(const std::string&), cl_int refusal) const {
    program_.options = options_;
    try {
      return read(options_);
    } catch (const InputError& error) {
      program_.log = fmt::format("error: {}\n", error.what());
      program_.status = CL_BUILD_ERROR;
      throw Refusal{refusal};
    }
  }

  // Gives whether it succeeded.
  bool conclude(const Built& built) const {
    if (built.binary || program_.source) program_.binary = built.binary;
    program_.log = built.log;
    program_.status = built.binary ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    if (notify_ != nullptr) {
      call_later([notify = notify_, program = &program_, data = data_] { notify(program, data); });
    }
    return built.binary != nullptr;
  }

 private:
  _cl_program& program_;
  std::string options_;
  BuildNotify notify_;
  void* data_;
};

void build_program(cl_program handle, cl_uint count, const cl_device_id* devices,
                   const char* options, BuildNotify notify, void* data) {
  _cl_program& program = _cl_program::from(handle);
  const Attempt attempt(program, count, devices, options, notify, data);
  Build build;
  build.options = attempt.read_options(read_compiler_options, CL_INVALID_BUILD_OPTIONS);
  build.source = program.source;
  require(program.source || program.binary, CL_INVALID_BINARY);
  if (!program.source) build.parts = {program.binary.get()};
  const bool is_linked = !program.source && program.binary->kind == Binary::Executable;
  require(attempt.conclude(is_linked ? Built{program.binary, ""} : run_build(build)),
          CL_BUILD_PROGRAM_FAILURE);
}

void compile_program(cl_program handle, cl_uint count, const cl_device_id* devices,
                     const char* options, cl_uint header_count, const cl_program* headers,
                     const char** names, BuildNotify notify, void* data) {
  _cl_program& program = _cl_program::from(handle);
  const Attempt attempt(program, count, devices, options, notify, data);
  require((header_count == 0) == (headers == nullptr) && (header_count == 0) == (names == nullptr),
          CL_INVALID_VALUE);
  require(program.source.has_value(), CL_INVALID_OPERATION);
  Build build;
  build.kind = Binary::Object;
  build.options = attempt.read_options(read_compiler_options, CL_INVALID_COMPILER_OPTIONS);
  build.source = program.source;
  for (cl_uint i = header_count; i-- > 0;) {  // of two with one name, the first counts
    require(_cl_program::from(headers[i]).source && names[i] != nullptr, CL_INVALID_VALUE);
    build.headers.emplace_back(names[i], *headers[i]->source);
  }
  require(attempt.conclude(run_build(build)), CL_COMPILE_PROGRAM_FAILURE);
}

cl_program link_program(cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint part_count, const cl_program* parts,
                        BuildNotify notify, void* data) {
  const Ref<_cl_program> program = new_program(context);
  const Attempt attempt(*program, count, devices, options, notify, data);
  require(part_count != 0 && parts != nullptr, CL_INVALID_VALUE);
  Build build;
  build.kind = attempt.read_options(read_linker_options, CL_INVALID_LINKER_OPTIONS);
  for (cl_program part : std::span(parts, part_count)) {
    const Binary* binary = build.parts.emplace_back(_cl_program::from(part).binary.get());
    require(binary != nullptr && binary->kind != Binary::Executable, CL_INVALID_OPERATION);
  }
  if (attempt.conclude(run_build(build))) return program->hand_out();
  throw Refusal{CL_LINK_PROGRAM_FAILURE, program->hand_out()};  // for its log
}

// The application's list has a place for each device's.
void answer_binaries(const Answer& answer, const std::string& bytes) {
  require(answer.place == nullptr || answer.capacity >= sizeof(void*), CL_INVALID_VALUE);
  if (answer.size != nullptr) *answer.size = sizeof(void*);
  char* const place = answer.place == nullptr ? nullptr : *static_cast<char**>(answer.place);
  if (place != nullptr) std::ranges::copy(bytes, place);
}

void program_info(const Answer& answer, cl_program_info name, cl_program handle) {
  const _cl_program& program = _cl_program::from(handle);
  const auto bytes = [&] { return program.binary ? write_binary(*program.binary) : ""; };
  switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return answer.value<cl_uint>(program.handles());
    case CL_PROGRAM_CONTEXT:
      return answer.value<cl_context>(program.context.get());
    case CL_PROGRAM_NUM_DEVICES:
      return answer.value<cl_uint>(1);
    case CL_PROGRAM_DEVICES:
      return answer.value<cl_device_id>(the_device());
    case CL_PROGRAM_SOURCE:
      return answer.text(program.source.value_or(""));
    case CL_PROGRAM_BINARY_SIZES:
      return answer.value<size_t>(bytes().size());
    case CL_PROGRAM_BINARIES:
      return answer_binaries(answer, bytes());
    case CL_PROGRAM_NUM_KERNELS:
      return answer.value<size_t>(program.executable().kernels.size());
    case CL_PROGRAM_KERNEL_NAMES: {
      std::string names;
      for (const KernelInfo& kernel : program.executable().kernels) {
        names += (names.empty() ? "" : ";") + kernel.name;
      }
      return answer.text(names);
    }
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

void build_info(const Answer& answer, cl_program_build_info name, cl_program handle,
                cl_device_id device) {
  const _cl_program& program = _cl_program::from(handle);
  require(device == the_device(), CL_INVALID_DEVICE);
  constexpr std::array kTypes{CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                              CL_PROGRAM_BINARY_TYPE_LIBRARY, CL_PROGRAM_BINARY_TYPE_EXECUTABLE};
  switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
      return answer.value<cl_build_status>(program.status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return answer.text(program.options);
    case CL_PROGRAM_BUILD_LOG:
      return answer.text(program.log);
    case CL_PROGRAM_BINARY_TYPE:
      return answer.value<cl_program_binary_type>(program.binary ? kTypes.at(program.binary->kind)
                                                                 : CL_PROGRAM_BINARY_TYPE_NONE);
    default:
      throw Refusal{CL_INVALID_VALUE};
  }
}

}  // namespace

void add_program_calls(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = entry<create_from_source>;
  table.clCreateProgramWithBinary = entry<create_from_binary>;
  table.clRetainProgram = entry<_cl_program::retain>;
  table.clReleaseProgram = entry<_cl_program::release>;
  table.clBuildProgram = entry<build_program>;
  table.clCompileProgram = entry<compile_program>;
  table.clLinkProgram = entry<link_program>;
  table.clGetProgramInfo = query<program_info>;
  table.clGetProgramBuildInfo = query<build_info>;
}

}  // namespace paag::opencl
