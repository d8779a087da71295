add_executable(bench-openvx-kernels kernels.cpp)
target_link_libraries(bench-openvx-kernels PRIVATE openvx)
