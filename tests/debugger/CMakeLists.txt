foreach(name IN ITEMS commands replay)
  add_test(NAME debugger.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(debugger.${name} PROPERTIES TIMEOUT 300)
endforeach()
