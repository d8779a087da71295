add_library(paag_debugger STATIC
  commands.cpp debug_info.cpp debugger.cpp pilot.cpp replay.cpp scout.cpp source.cpp values.cpp
  view.cpp words.cpp)
paag_unity(paag_debugger)
target_link_libraries(paag_debugger PUBLIC paag_run_tool PRIVATE paag_mc)
