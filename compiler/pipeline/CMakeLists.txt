add_library(paag_pipeline STATIC
  costs.cpp
  dependences.cpp
  marked_loop.cpp
  memory_use.cpp
  outline.cpp
  pipelines.cpp
  pragma.cpp
  refusals.cpp
  stages.cpp)
target_link_libraries(paag_pipeline PUBLIC paag_config PRIVATE paag_backend paag_mapping)

# Most of the time goes on LLVM's headers, so they are read once.
set_target_properties(paag_pipeline PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(pragma.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
