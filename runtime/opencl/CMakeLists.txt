include(DeviceProgram)
find_path(OPENCL_HEADERS CL/cl_icd.h REQUIRED)

add_library(paag-opencl SHARED
  api/buffers.cpp
  api/device.cpp
  api/kernels.cpp
  api/left_out.cpp
  api/platform.cpp
  api/programs.cpp
  api/queues.cpp
  api/transfers.cpp
  array.cpp
  builds.cpp
  calls.cpp
  commands.cpp
  pieces.cpp
  print.cpp)
target_link_libraries(paag-opencl PRIVATE paag_device paag_linker paag_opencl_binary paag_llvm)
# With the latest version's headers, the dispatch table has a type for every place.
target_compile_definitions(paag-opencl PRIVATE CL_TARGET_OPENCL_VERSION=300)
target_compile_options(paag-opencl PRIVATE $<$<CONFIG:Release>:-O1>)  # the simulator takes the time
target_link_options(paag-opencl PRIVATE LINKER:-Bsymbolic LINKER:--no-undefined LINKER:-z,nodelete
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
paag_unity(paag-opencl)
add_dependencies(paag-opencl paag_opencl_library)
paag_device_program(paag-opencl opencl_resident SOURCES ${PROJECT_SOURCE_DIR}/kernels/opencl/resident.s
                    FLAGS -g0)

file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/lib/paag.icd CONTENT "$<TARGET_FILE:paag-opencl>\n")
paag_install_opencl_driver(paag-opencl)
