add_library(paag_cosim STATIC
  harness/launch_log.cpp
  harness/memory_copy.cpp
  harness/rtl_chip.cpp
  harness/rtl_chip_events.cpp
  harness/rtl_chip_host.cpp
  lockstep/compare_results.cpp
  lockstep/cosimulate.cpp
  lockstep/cycle_checker.cpp
  lockstep/history.cpp
  verilate/packages.cpp
  verilate/sources.cpp
  verilate/verilated_rtl.cpp)
paag_unity(paag_cosim)
target_link_libraries(paag_cosim PUBLIC paag_device PRIVATE paag_mc paag_llvm ${CMAKE_DL_LIBS})

# The RTL and its test bench are compiled at run time. They are kept in the library, so that they
# cannot be out of step with it.
foreach(folder rtl bench)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*)
  set(embedded ${PROJECT_BINARY_DIR}/generated/rtl_cosim/${folder}.inc)
  add_custom_command(
    OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DOUTPUT=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/verilate/embed.cmake
    DEPENDS ${files} verilate/embed.cmake
    COMMENT "Embedding rtl_cosim/${folder}"
    VERBATIM)
  target_sources(paag_cosim PRIVATE ${embedded})
endforeach()

add_subdirectory(campaign)
add_subdirectory(synthesis)
add_subdirectory(values)
