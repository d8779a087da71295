add_library(paag_synthesis STATIC depth.cpp mapper.cpp netlist.cpp)
target_link_libraries(paag_synthesis PUBLIC paag_support PRIVATE paag_llvm)
