include(EmbedText)
add_subdirectory(energy)
add_subdirectory(page)

add_library(paag_traces STATIC
  code_index.cpp
  measures.cpp
  race_checker.cpp
  race_report.cpp
  run_recorder.cpp
  report/array_tally.cpp
  report/code_profile.cpp
  report/counter_history.cpp
  timeline/instruction_log.cpp
  timeline/perfetto_writer.cpp
  timeline/trace_writer.cpp
  timeline/tracer.cpp
  timeline/vcd_writer.cpp
  report/cycle_sections.cpp
  report/drawing.cpp
  report/report_page.cpp
  report/source_section.cpp
  report/traffic_sections.cpp
  source_lines.cpp)
# The first unity file has those that read the model's headers.
set_target_properties(paag_traces PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
paag_embed_text(paag_traces kReportStyle report/report.css)
paag_embed_text(paag_traces kReportScript report/report.js)
target_link_libraries(paag_traces PUBLIC paag_sim paag_energy paag_page PRIVATE paag_llvm paag_mc)
