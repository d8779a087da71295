add_library(paag_synthesis STATIC depth.cpp mapper.cpp netlist.cpp)
paag_unity(paag_synthesis)
target_link_libraries(paag_synthesis PUBLIC paag_support PRIVATE paag_llvm)
