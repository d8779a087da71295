find_library(OPENCL_LOADER OpenCL REQUIRED)

add_executable(opencl-dot ${PROJECT_SOURCE_DIR}/examples/opencl/dot.c)
target_link_libraries(opencl-dot PRIVATE ${OPENCL_LOADER})

add_executable(opencl_tests driver_test.cpp kernels_test.cpp random_kernels_test.cpp)
paag_unity(opencl_tests)
target_compile_definitions(opencl_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_compile_options(opencl_tests PRIVATE -O0)
target_link_libraries(opencl_tests PRIVATE ${OPENCL_LOADER} GTest::gtest_main GTest::gmock)
add_dependencies(opencl_tests paag-opencl opencl-dot)

# A process has one machine. They share a cache, so each program is built once.
function(opencl_test name filter options)
  add_test(NAME opencl.${name} COMMAND opencl_tests --gtest_filter=${filter})
  set_tests_properties(opencl.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "OCL_ICD_VENDORS=${PROJECT_BINARY_DIR}/lib/paag.icd;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache;PAAG_OPTIONS=${options}")
endfunction()

opencl_test(default * "")
opencl_test(simd *Kernels.* "--mode=simd --pes 3x6")
opencl_test(threads *Kernels.* "--threads 3 --pes 5x2")
opencl_test(one_small_pe *Kernels.* "--pes 1x1 --set pe.scratchpad_kib=1")

add_test(NAME opencl.outside COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/outside_test.sh ${PROJECT_BINARY_DIR})
set_tests_properties(opencl.outside PROPERTIES TIMEOUT 600)
