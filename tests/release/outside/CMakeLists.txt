# A user's project, built against an installed PAAG.
cmake_minimum_required(VERSION 3.25)
project(outside C CXX)
find_package(paag 0.1 REQUIRED)

add_executable(invert invert.c)
target_link_libraries(invert PRIVATE paag::vxu)

add_executable(triangle triangle.c)
target_link_libraries(triangle PRIVATE paag::gl)

add_executable(platform ${EXAMPLES}/platform/platform.cpp)
target_link_libraries(platform PRIVATE paag::systemc)

add_custom_target(squares ALL paag::cc -O2 ${EXAMPLES}/platform/squares.c -o squares.elf)
