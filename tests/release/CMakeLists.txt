# A user's program cannot load a sanitized library.
if(NOT PAAG_SANITIZE)
  add_test(NAME release.install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(release.install PROPERTIES TIMEOUT 600)
endif()
