add_library(paag_debugger STATIC
  commands.cpp debug_info.cpp debugger.cpp pilot.cpp replay.cpp scout.cpp source.cpp values.cpp
  view.cpp words.cpp)
set_target_properties(paag_debugger PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(paag_debugger PUBLIC paag_run_tool PRIVATE paag_mc)
