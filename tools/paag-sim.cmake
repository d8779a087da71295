add_library(paag_run_tool STATIC run_tool.cpp)
target_link_libraries(paag_run_tool PUBLIC paag_device)

add_subdirectory(debugger)

add_executable(paag-sim paag-sim.cpp)
target_link_libraries(paag-sim PRIVATE paag_debugger paag_run_tool)
paag_install(paag-sim "run a program on the model of the PAAG array")
