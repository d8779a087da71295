add_executable(random_loops random_loops.cpp)
target_link_libraries(random_loops PRIVATE fmt::fmt)
find_package(fmt REQUIRED)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

function(add_pipeline_test name)
  add_test(NAME pipeline.${name} COMMAND ${ARGN})
  set_tests_properties(pipeline.${name} PROPERTIES TIMEOUT 300)
endfunction()

add_pipeline_test(random ${here}/random_test.sh ${bin} 2100 40)
add_pipeline_test(examples ${here}/examples_test.sh ${bin})
add_pipeline_test(reports ${here}/reports_test.sh ${bin})
