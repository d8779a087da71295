# The targets of scripts/fuzz. A build without sanitizers only compiles them, so that they stay in step.

# The fuzzer is guided by the coverage of GUIDES alone.
function(paag_fuzz_target name)
  cmake_parse_arguments(PARSE_ARGV 1 target "" "" "GUIDES;LIBRARIES;SOURCES")
  if(NOT PAAG_SANITIZE)
    target_sources(paag_fuzz PRIVATE ${name}.cpp)
    return()
  endif()
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp ${target_SOURCES})
  target_link_libraries(fuzz-${name} PRIVATE paag_fuzz ${target_GUIDES} ${target_LIBRARIES})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  foreach(library ${target_GUIDES})
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
  endforeach()
endfunction()

add_library(paag_fuzz OBJECT fuzz.cpp)
target_link_libraries(paag_fuzz PUBLIC paag_support)
add_library(paag_text_mutator OBJECT text_mutator.cpp)
target_link_libraries(paag_text_mutator PUBLIC paag_llvm)

paag_fuzz_target(elf GUIDES paag_isa paag_elf LIBRARIES paag_device paag_mc)
paag_fuzz_target(linker GUIDES paag_linker paag_elf paag_isa LIBRARIES paag_mc)
paag_fuzz_target(settings GUIDES paag_config LIBRARIES paag_text_mutator)
paag_fuzz_target(sweep GUIDES paag_sweep_plan LIBRARIES paag_text_mutator)
paag_fuzz_target(parac GUIDES paag_parac LIBRARIES paag_text_mutator)
paag_fuzz_target(instructions GUIDES paag_sim paag_isa SOURCES ../sim/harness.cpp
                 LIBRARIES paag_device paag_mc paag_linker GTest::gtest)

if(PAAG_SANITIZE)
  # Tracing the model's comparisons would slow every test. And the check of calls through pointers
  # reads the bytes before a function, which translated code does not have.
  target_compile_options(paag_sim PRIVATE -fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth
                         -fno-sanitize=function)
endif()
