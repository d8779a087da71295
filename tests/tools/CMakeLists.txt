add_executable(tools_tests examples_test.cpp failures_test.cpp images_test.cpp machine_test.cpp
                           workload_checks_test.cpp)
paag_unity(tools_tests)
add_dependencies(tools_tests paag-cc paag-sim paag-sweep paag_sysroot)
target_compile_definitions(tools_tests PRIVATE PAAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               PAAG_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(tools_tests PRIVATE paag_device paag_llvm GTest::gtest_main GTest::gmock)
gtest_discover_tests(tools_tests TEST_PREFIX tools. DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

foreach(name IN ITEMS races platform)
  add_test(NAME tools.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(tools.${name} PROPERTIES TIMEOUT 300)
endforeach()
add_test(NAME tools.extending_patches COMMAND ${PROJECT_SOURCE_DIR}/scripts/check-extending --only-apply)
set_tests_properties(tools.extending_patches PROPERTIES TIMEOUT 60)
