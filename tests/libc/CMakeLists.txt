set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(simulator ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/paag-sim)
add_custom_target(libc_test_programs ALL)

function(add_device_program name)
  list(TRANSFORM ARGN PREPEND ${here}/ OUTPUT_VARIABLE sources)
  add_custom_command(
    OUTPUT ${name}.elf
    COMMAND paag-cc -O2 -g -ffp-contract=off ${sources} -o ${name}.elf
    DEPENDS paag-cc paag_sysroot ${PROJECT_BINARY_DIR}/sysroot/lib/libc.a ${sources}
    VERBATIM)
  target_sources(libc_test_programs PRIVATE ${name}.elf)
endfunction()

# Adds the command as a test in each mode, which takes the place of MODE.
function(add_test_in_both_modes name)
  foreach(mode simd mimd)
    list(TRANSFORM ARGN REPLACE "MODE$" ${mode} OUTPUT_VARIABLE command)
    add_test(NAME libc.${name}.${mode} COMMAND ${command})
    set_tests_properties(libc.${name}.${mode} PROPERTIES TIMEOUT 120)
  endforeach()
endfunction()

foreach(name arithmetic formatted_io mathematics strings)
  add_executable(host_${name} like_host/main.c like_host/${name}.c)
  target_compile_options(host_${name} PRIVATE -w -ffp-contract=off)
  target_link_libraries(host_${name} PRIVATE m)
  set_target_properties(host_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(libc_test_programs host_${name})
  add_device_program(${name} like_host/main.c like_host/${name}.c)
  add_test_in_both_modes(
    ${name} ${here}/like_host_test.sh $<TARGET_FILE:host_${name}> ${simulator} ${name}.elf MODE)
endforeach()

foreach(source array.c cxx.cpp heap.c machine.c wide_atomics.c worker_state.c)
  cmake_path(GET source STEM name)
  add_device_program(${name} self_checking/${source})
  add_test_in_both_modes(${name} ${simulator} ${name}.elf --mode=MODE --pes 3x5 -- 3 5)
endforeach()
# With this many workers, most of those that wait for the heap's lock pause between looks.
add_test_in_both_modes(heap_8x8 ${simulator} heap.elf --mode=MODE --pes 8x8)

add_device_program(process process.c)
add_test_in_both_modes(process ${here}/process_test.sh ${simulator} process.elf MODE)
