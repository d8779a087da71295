add_executable(bench-under-qemu under_qemu.cpp)
target_link_libraries(bench-under-qemu PRIVATE paag_workloads paag_run_tool)
