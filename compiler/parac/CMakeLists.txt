include(EmbedText)
find_library(PAAG_CLANG_LIBRARY clang-cpp REQUIRED PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)

# These see clang's headers, which are read once.
set(with_clang front/token_stream.cpp front/dialect.cpp front/parse.cpp front/mentions.cpp
    front/read_host.cpp front/read_variables.cpp front/read_body.cpp)
set(without_clang
  ir/affine.cpp ir/c_text.cpp ir/expr.cpp ir/fold.cpp ir/program.cpp
  front/borders.cpp front/builtins.cpp front/values.cpp
  optimise/checks.cpp optimise/fusion.cpp optimise/interior.cpp optimise/plan.cpp
  optimise/region.cpp optimise/tables.cpp
  emit/block_code.cpp emit/device_code.cpp emit/host_code.cpp emit/lane_types.cpp
  emit/tile_code.cpp emit/vector_text.cpp emit/window_access.cpp
  target.cpp translate.cpp)

add_library(paag_parac STATIC ${with_clang} ${without_clang})
target_link_libraries(paag_parac PUBLIC paag_config PRIVATE paag_llvm ${PAAG_CLANG_LIBRARY})
target_compile_definitions(paag_parac PRIVATE
  PAAG_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIRS}/clang/${LLVM_VERSION_MAJOR}")
set_target_properties(paag_parac PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${with_clang} PROPERTIES UNITY_GROUP with_clang)
set_source_files_properties(${without_clang} PROPERTIES UNITY_GROUP without_clang)
paag_embed_text(paag_parac kParacDevice emit/parac_device.cl)
paag_embed_text(paag_parac kParacRuntime emit/parac_runtime.h)
