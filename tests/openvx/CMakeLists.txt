set(device ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/openvx-device)
set(emboss ${PROJECT_SOURCE_DIR}/examples/openvx/emboss.c)
set(program ${CMAKE_CURRENT_BINARY_DIR}/emboss.elf)
add_custom_command(
  OUTPUT ${program}
  COMMAND paag-cc -O2 -I${device} ${emboss} ${device}/*.o -o ${program}
  DEPENDS paag-cc openvx ${emboss})

add_executable(openvx_framework_tests framework_test.cpp mapping_test.cpp ${program})
paag_unity(openvx_framework_tests)
target_compile_definitions(openvx_framework_tests PRIVATE PAAG_DEVICE_PROGRAM="${program}")
target_link_libraries(openvx_framework_tests PRIVATE openvx GTest::gtest)

# A process has one machine.
function(add_framework_test name filter options)
  add_test(NAME openvx.${name} COMMAND openvx_framework_tests --gtest_filter=${filter})
  set_tests_properties(openvx.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "PAAG_OPTIONS=${options}")
endfunction()
add_framework_test(framework Framework.* "")
add_framework_test(leaks Contexts.* "--pes 1x1 --set memory.heap_mib=4")
add_framework_test(mappings RandomGraph.* "")
add_framework_test(mappings_simd RandomGraph.* "--pes 3x5 --mode=simd --set pe.scratchpad_kib=4")

add_test(NAME openvx.examples COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(openvx.examples PROPERTIES TIMEOUT 300)
add_subdirectory(kernels)
