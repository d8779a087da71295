# scripts/lint builds this. clang-tidy supplies its symbols.
add_library(paag_tidy_plugin MODULE EXCLUDE_FROM_ALL own_code_only.cpp)
target_include_directories(paag_tidy_plugin SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(paag_tidy_plugin PRIVATE -O0)
set_target_properties(paag_tidy_plugin PROPERTIES CXX_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
