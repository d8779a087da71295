add_executable(paag-cosim paag-cosim.cpp)
target_link_libraries(paag-cosim PRIVATE paag_cosim paag_run_tool)
