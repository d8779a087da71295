function(add_workload_test name script)
  add_test(NAME workloads.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}
           ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${ARGN})
  set_tests_properties(workloads.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_workload_test(blocks blocks_test.sh ${PROJECT_SOURCE_DIR})
if(NOT PAAG_WORKLOADS)
  add_workload_test(tables tables_test.sh)
endif()

get_property(workloads GLOBAL PROPERTY PAAG_WORKLOADS)
foreach(name ${workloads})
  add_workload_test(${name} machines_test.sh ${name})
  # A workload with files of its own to try has NAME_test.sh here.
  file(GLOB own_test CONFIGURE_DEPENDS ${name}_test.sh)
  if(own_test)
    add_workload_test(${name}.files ${name}_test.sh)
  endif()
endforeach()
