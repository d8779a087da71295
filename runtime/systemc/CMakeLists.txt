add_library(paag-systemc SHARED array_module.cpp)
configure_file(include/paag/array_module.h ${PROJECT_BINARY_DIR}/include/paag/array_module.h COPYONLY)
target_include_directories(paag-systemc PUBLIC include)
target_compile_definitions(paag-systemc PUBLIC SC_CPLUSPLUS=201703L)
target_link_libraries(paag-systemc PRIVATE paag_device PUBLIC ${SYSTEMC})

add_executable(paag-example-platform ${PROJECT_SOURCE_DIR}/examples/platform/platform.cpp)
target_link_libraries(paag-example-platform PRIVATE paag-systemc)
set_target_properties(paag-example-platform PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
