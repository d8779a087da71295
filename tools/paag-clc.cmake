add_executable(paag-clc paag-clc.cpp)
target_link_libraries(paag-clc PRIVATE paag_opencl_compiler paag_llvm)
paag_install(paag-clc "compile OpenCL C for the array")
