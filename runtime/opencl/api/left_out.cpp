// The calls for what the device lacks. The loader would jump through an empty place in the table.

#include <tuple>

#include "runtime/opencl/calls.h"

namespace paag::opencl {
namespace {

template <cl_int Status, class Result, class... Args>
void refuse_call(Result(CL_API_CALL*& place)(Args...)) {
  place = []([[maybe_unused]] Args... arguments) -> Result {
    if constexpr (std::is_same_v<Result, cl_int>) {
      return Status;
    } else if constexpr (std::is_pointer_v<Result>) {
      const auto last = std::get<sizeof...(Args) - 1>(std::tuple(arguments...));
      if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
        if (last != nullptr) *last = Status;
      }
      return nullptr;
    }
  };
}

template <cl_int Status>
void refuse_calls(auto&... places) {
  (refuse_call<Status>(places), ...);
}

void get_image_formats(cl_context context, cl_mem_flags /*flags*/, cl_mem_object_type /*type*/,
                       cl_uint /*room*/, cl_image_format* /*formats*/, cl_uint* count) {
  _cl_context::from(context);
  if (count != nullptr) *count = 0;
}

}  // namespace

void add_left_out_calls(cl_icd_dispatch& t) {
  // Images and samplers
  t.clGetSupportedImageFormats = entry<get_image_formats>;
  refuse_calls<CL_INVALID_OPERATION>(
      t.clCreateImage, t.clCreateImage2D, t.clCreateImage3D, t.clCreateSampler,
      t.clEnqueueReadImage, t.clEnqueueWriteImage, t.clEnqueueCopyImage, t.clEnqueueFillImage,
      t.clEnqueueCopyImageToBuffer, t.clEnqueueCopyBufferToImage, t.clEnqueueMapImage);
  refuse_calls<CL_INVALID_MEM_OBJECT>(t.clGetImageInfo);
  refuse_calls<CL_INVALID_SAMPLER>(t.clRetainSampler, t.clReleaseSampler, t.clGetSamplerInfo);

  // Other options of OpenCL 1.2, and extensions
  refuse_calls<CL_INVALID_VALUE>(t.clCreateSubDevices, t.clCreateProgramWithBuiltInKernels);
  refuse_calls<CL_INVALID_OPERATION>(
      t.clEnqueueNativeKernel, t.clSetCommandQueueProperty, t.clCreateSubDevicesEXT,
      t.clRetainDeviceEXT, t.clReleaseDeviceEXT, t.clCreateFromGLBuffer, t.clCreateFromGLTexture,
      t.clCreateFromGLTexture2D, t.clCreateFromGLTexture3D, t.clCreateFromGLRenderbuffer,
      t.clGetGLObjectInfo, t.clGetGLTextureInfo, t.clEnqueueAcquireGLObjects,
      t.clEnqueueReleaseGLObjects, t.clGetGLContextInfoKHR, t.clCreateEventFromGLsyncKHR,
      t.clCreateFromEGLImageKHR, t.clEnqueueAcquireEGLObjectsKHR, t.clEnqueueReleaseEGLObjectsKHR,
      t.clCreateEventFromEGLSyncKHR, t.clGetKernelSubGroupInfoKHR);

  // Later versions
  refuse_calls<CL_INVALID_OPERATION>(
      t.clCreatePipe, t.clGetPipeInfo, t.clSVMAlloc, t.clSVMFree, t.clEnqueueSVMFree,
      t.clEnqueueSVMMemcpy, t.clEnqueueSVMMemFill, t.clEnqueueSVMMap, t.clEnqueueSVMUnmap,
      t.clEnqueueSVMMigrateMem, t.clCreateSamplerWithProperties, t.clSetKernelArgSVMPointer,
      t.clSetKernelExecInfo, t.clCloneKernel, t.clCreateProgramWithIL, t.clGetDeviceAndHostTimer,
      t.clGetHostTimer, t.clGetKernelSubGroupInfo, t.clSetDefaultDeviceCommandQueue,
      t.clSetProgramReleaseCallback, t.clSetProgramSpecializationConstant,
      t.clCreateBufferWithProperties, t.clCreateImageWithProperties,
      t.clSetContextDestructorCallback);
}

}  // namespace paag::opencl
