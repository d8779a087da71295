# The driver reads binaries too, and must not hold clang.
add_library(paag_opencl_binary STATIC binary.cpp)
target_link_libraries(paag_opencl_binary PUBLIC paag_support PRIVATE paag_llvm)

add_library(paag_opencl_compiler STATIC
  built_ins.cpp
  column_loops.cpp
  compile.cpp
  description.cpp
  divergence.cpp
  item_loops.cpp
  kernel.cpp
  optimiser.cpp
  saved_values.cpp)
target_link_libraries(paag_opencl_compiler PUBLIC paag_driver PRIVATE paag_opencl_binary paag_backend)
paag_unity(paag_opencl_compiler)
target_compile_options(paag_opencl_compiler PRIVATE $<$<CONFIG:Release>:-O1>)  # LLVM takes the time
