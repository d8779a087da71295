add_executable(paag-cc paag-cc.cpp)
target_link_libraries(paag-cc PRIVATE paag_driver paag_llvm)
paag_install(paag-cc "compile C and C++ for the PAAG array")
