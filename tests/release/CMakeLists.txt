set(scripts limits variants)
# A user's program cannot load a sanitized library.
if(NOT PAAG_SANITIZE)
  list(APPEND scripts install)
endif()

foreach(script ${scripts})
  add_test(NAME release.${script}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(release.${script} PROPERTIES TIMEOUT 600)
endforeach()
