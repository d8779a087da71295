add_executable(paag-cosim paag-cosim.cpp)
target_link_libraries(paag-cosim PRIVATE paag_cosim paag_run_tool)
paag_install(paag-cosim "check the RTL of the PAAG array against its model")
