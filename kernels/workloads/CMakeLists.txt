# Each folder with a host.cpp is a workload; docs/workloads.md says how to add one.
include(DeviceProgram)

set(PAAG_WORKLOADS "" CACHE STRING "Build only these workloads' folders, such as fft;stream")
set(workloads ${PAAG_WORKLOADS})
if(NOT workloads)
  file(GLOB workloads CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */host.cpp)
  list(TRANSFORM workloads REPLACE "/.*" "")
endif()
set_property(GLOBAL PROPERTY PAAG_WORKLOADS ${workloads})

add_library(paag_workload_programs STATIC)
add_library(paag_workloads STATIC ${PROJECT_SOURCE_DIR}/tools/paag-workload/catalogue.cpp)
target_link_libraries(paag_workloads PUBLIC paag_workload_host PRIVATE paag_workload_programs)
target_include_directories(paag_workloads PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# A seed must give the same input on hosts that fuse multiplies and on those that do not.
target_compile_options(paag_workloads PRIVATE -ffp-contract=off)
if(NOT PAAG_WORKLOADS)
  set_target_properties(paag_workloads PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
endif()

# For a folder's workload.cmake, which may also add to `device_sources` and `device_flags`.
function(workload_libraries)
  foreach(library ${ARGN})
    find_library(PAAG_LIBRARY_${library} ${library} REQUIRED)
    target_link_libraries(paag_workloads PRIVATE ${PAAG_LIBRARY_${library}})
  endforeach()
endfunction()

foreach(name ${workloads})
  file(GLOB device_sources CONFIGURE_DEPENDS ${name}/*.c)
  file(GLOB host_sources CONFIGURE_DEPENDS ${name}/host*.cpp)
  file(GLOB additions CONFIGURE_DEPENDS ${name}/workload.cmake)
  set(device_flags -std=gnu23)
  if(additions)
    include(${additions})
  endif()
  paag_device_program(paag_workload_programs ${name} SOURCES ${device_sources} FLAGS ${device_flags})
  target_sources(paag_workloads PRIVATE ${host_sources})
endforeach()

list(TRANSFORM workloads REPLACE ".+" "WORKLOAD(\\0)\n" OUTPUT_VARIABLE lines)
list(JOIN lines "" lines)
file(CONFIGURE OUTPUT workloads.def CONTENT "${lines}#undef WORKLOAD\n")
