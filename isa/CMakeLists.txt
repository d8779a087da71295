add_library(paag_isa STATIC instruction.cpp program.cpp source_map.cpp)
paag_tablegen(paag_isa DecodeTable.td isa/encodings.inc -gen-searchable-tables)
target_link_libraries(paag_isa PUBLIC paag_support PRIVATE paag_llvm)
