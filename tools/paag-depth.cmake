find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

add_executable(paag-depth paag-depth.cpp)
target_link_libraries(paag-depth PRIVATE paag_synthesis paag_llvm Boost::program_options)
set_target_properties(paag-depth PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
