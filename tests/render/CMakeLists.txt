find_library(OSMESA OSMesa REQUIRED)

# One program, linked against each library.
add_library(render_scenes OBJECT features.cpp scenes.cpp scenes_main.cpp transcript.cpp)
paag_unity(render_scenes)
target_link_libraries(render_scenes PUBLIC paag_viewer)
target_compile_options(render_scenes PRIVATE -O1)
add_executable(scenes-paag)
target_link_libraries(scenes-paag PRIVATE render_scenes paag-gl)
add_executable(scenes-mesa)
target_link_libraries(scenes-mesa PRIVATE render_scenes ${OSMESA})

add_executable(render_tests render_test.cpp)
target_compile_options(render_tests PRIVATE -O1)
add_dependencies(render_tests paag-render scenes-mesa scenes-paag)
target_compile_definitions(render_tests PRIVATE PAAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                PAAG_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(render_tests PRIVATE paag_device paag_llvm GTest::gtest_main GTest::gmock)
gtest_discover_tests(render_tests TEST_PREFIX render. DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

foreach(script library tool)
  add_test(NAME render.${script}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(render.${script} PROPERTIES TIMEOUT 600)
endforeach()
