// The extensions of OpenCL C that the compiler has, and so the device reports.
#pragma once

#include <string>

namespace paag::opencl {

inline std::string language_extensions(bool has_double) {
  return std::string(
             "cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
             "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
             "cl_khr_local_int32_extended_atomics") +
         (has_double ? " cl_khr_fp64" : "");
}

}  // namespace paag::opencl
