find_library(SYSTEMC systemc REQUIRED)

# The only part of the model that sees LLVM.
add_library(paag_host_compiler OBJECT
  translate/cache_emitter.cpp
  translate/host_compiler.cpp
  translate/mimd_emitter.cpp
  translate/simd_emitter.cpp
  translate/streak_emitter.cpp
  translate/trace_emitter.cpp
  translate/translation_cache.cpp)
paag_unity(paag_host_compiler)
target_link_libraries(paag_host_compiler PRIVATE paag_llvm paag_support)

# A shared event passes through these, so they are compiled as one.
set(hot_path
  control/launch_controller_meetings.cpp
  control/partition.cpp
  engine/run_ahead.cpp
  memory/data_cache.cpp
  memory/dma_engine.cpp
  memory/home_bank.cpp
  network/fabric.cpp
  network/fabric_messages.cpp
  pe/sequencer.cpp
  pe/sequencer_channels.cpp
  pe/sequencer_memory.cpp
  pe/sequencer_requests.cpp
  pe/sequencer_system.cpp
  pe/sequencer_threads.cpp
  pe/sequencer_translated.cpp
  simd/row_controller.cpp)
file(GLOB policies CONFIGURE_DEPENDS memory/policies/*.cpp)
add_library(paag_sim STATIC ${hot_path} ${policies}
  chip.cpp
  control/host_port.cpp
  control/launch_controller.cpp
  control/regions.cpp
  control/witnesses.cpp
  engine/systemc_model.cpp
  machine.cpp
  memory/main_memory.cpp
  memory/prefetch_buffer.cpp
  pe/sequencer_control.cpp
  translate/profile.cpp
  translate/streak_planner.cpp
  translate/trace_planner.cpp
  translate/translator.cpp)
set_target_properties(paag_sim PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${hot_path} PROPERTIES UNITY_GROUP hot_path)
# Debian's SystemC was built as C++17, and links only to code that says so.
target_compile_definitions(paag_sim PRIVATE SC_CPLUSPLUS=201703L)
target_compile_options(paag_sim PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O3>)
target_link_libraries(paag_sim PUBLIC paag_config paag_isa PRIVATE paag_host_compiler ${SYSTEMC} LLVM)
# A program that uses no part of the model lacks the sc_main that SystemC's library refers to.
target_link_options(paag_sim INTERFACE LINKER:--as-needed)
