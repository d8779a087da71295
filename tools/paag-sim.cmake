add_executable(paag-sim paag-sim.cpp)
target_link_libraries(paag-sim PRIVATE paag_device)
