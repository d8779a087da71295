add_executable(asm_test assembler_test.cpp encoding_test.cpp linker_test.cpp toolchain.cpp)
target_link_libraries(asm_test PRIVATE paag_mc paag_linker GTest::gmock_main)
set_target_properties(asm_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(asm_test TEST_PREFIX asm. PROPERTIES TIMEOUT 120)

add_test(NAME asm.programs
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(asm.programs PROPERTIES TIMEOUT 60)
