find_library(PAAG_CLANG_LIBRARY clang-cpp REQUIRED PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)

add_library(paag_driver STATIC clang_target.cpp command_line.cpp driver.cpp front_end.cpp
            link_time.cpp variable_lines.cpp)
target_link_libraries(paag_driver
  PUBLIC paag_support
  PRIVATE paag_backend paag_config paag_linker paag_pipeline ${PAAG_CLANG_LIBRARY})
target_compile_definitions(paag_driver PRIVATE
  PAAG_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIRS}/clang/${LLVM_VERSION_MAJOR}")
