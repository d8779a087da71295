add_executable(paag-cc paag-cc.cpp)
target_link_libraries(paag-cc PRIVATE paag_driver paag_llvm)
