find_package(fmt REQUIRED)

add_library(paag_support STATIC error.cpp files.cpp installation.cpp isolation.cpp text.cpp)
target_link_libraries(paag_support PUBLIC fmt::fmt PRIVATE paag_llvm)
