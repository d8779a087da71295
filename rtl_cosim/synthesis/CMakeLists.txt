add_library(paag_synthesis STATIC depth.cpp netlist.cpp)
target_link_libraries(paag_synthesis PUBLIC paag_support PRIVATE paag_llvm)
