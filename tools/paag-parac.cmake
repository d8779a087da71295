find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

add_executable(paag-parac paag-parac.cpp)
target_link_libraries(paag-parac PRIVATE paag_parac paag_llvm Boost::program_options)
paag_install(paag-parac "translate ParaC to OpenCL C and host C")
