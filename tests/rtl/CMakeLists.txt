# Tests build the RTL for the machines that they need, and share those builds through the cache.
set(time_to_build 900)

add_executable(lockstep_test lockstep_test.cpp ../sim/harness.cpp)
target_link_libraries(lockstep_test PRIVATE paag_cosim paag_mc paag_linker GTest::gtest_main GTest::gmock)
set_source_files_properties(lockstep_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS PAAG_MACHINES="${CMAKE_CURRENT_SOURCE_DIR}")
set_target_properties(lockstep_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(lockstep_test TEST_PREFIX rtl. PROPERTIES TIMEOUT ${time_to_build}
                     DISCOVERY_TIMEOUT 60)

function(add_script_test name script)
  add_test(NAME rtl.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}
           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${ARGN})
  set_tests_properties(rtl.${name} PROPERTIES TIMEOUT ${time_to_build})
endfunction()

foreach(case refusals stops waves_and_cache another_pe wrong_result)
  add_script_test(tool.${case} tool_test.sh ${case})
endforeach()

# The long examples are cut short.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(shape 1x1 2x3)
  add_script_test(examples.${shape} examples_test.sh ${examples} -- --max-cycles 100000 --pes ${shape})
endforeach()
foreach(machine odd clusters)
  add_script_test(examples.${machine} examples_test.sh ${examples} -- --max-cycles 100000
                  --config ${CMAKE_CURRENT_SOURCE_DIR}/${machine}.toml)
endforeach()

file(GLOB machine_examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/machine/*.[cs])
add_script_test(examples.machine examples_test.sh ${machine_examples} -- --max-cycles 50000
                --config ${CMAKE_CURRENT_SOURCE_DIR}/clusters.toml)

add_subdirectory(arith)
add_subdirectory(campaign)
