add_executable(traces_tests recording_test.cpp)
target_compile_definitions(traces_tests PRIVATE PAAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(traces_tests PRIVATE paag_device paag_mc paag_linker paag_random_programs
                                           paag_llvm GTest::gtest_main)
gtest_discover_tests(traces_tests TEST_PREFIX traces. DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

foreach(name IN ITEMS energy trace report libraries)
  add_test(NAME traces.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(traces.${name} PROPERTIES TIMEOUT 300)
endforeach()
