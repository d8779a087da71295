find_program(PAAG_FILECHECK FileCheck REQUIRED PATHS ${LLVM_TOOLS_BINARY_DIR} NO_DEFAULT_PATH)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(bin ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

function(add_compiler_test name)
  add_test(NAME compiler.${name} COMMAND ${ARGN})
  set_tests_properties(compiler.${name} PROPERTIES TIMEOUT 300)
endfunction()

# Adds a test for each file that matches the pattern: the command, with the file's path after it.
function(add_test_per_file group pattern)
  file(GLOB sources CONFIGURE_DEPENDS ${group}/${pattern})
  foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_compiler_test(${group}.${name} ${ARGN} ${source})
  endforeach()
endfunction()

add_test_per_file(code *.c ${here}/code_test.sh ${bin} ${PAAG_FILECHECK})
add_test_per_file(programs *.c ${here}/program_test.sh ${bin} ${CMAKE_C_COMPILER})
add_test_per_file(programs *.cc ${here}/program_test.sh ${bin} ${CMAKE_CXX_COMPILER})
add_test_per_file(faults *.c ${here}/fault_test.sh ${bin})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS driver_test.sh)
file(STRINGS driver_test.sh cases REGEX "^test_")
list(TRANSFORM cases REPLACE "^test_([a-z_]+).*" "\\1")
foreach(case ${cases})
  add_compiler_test(driver.${case} ${here}/driver_test.sh ${bin} ${LLVM_TOOLS_BINARY_DIR} ${case})
endforeach()
# AddressSanitizer's shadow memory would count against the limit, so such a build sets none.
set_tests_properties(compiler.driver.vast_arrays compiler.driver.deep_nesting
                     PROPERTIES DISABLED ${PAAG_SANITIZE})

add_compiler_test(instructions ${CMAKE_COMMAND} -E env PAAG_BIN=${bin}
                  ${PROJECT_SOURCE_DIR}/bench/instructions)

# The baseline is the host's 32-bit mode.
if(CMAKE_HOST_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_compiler_test(torture ${PROJECT_SOURCE_DIR}/scripts/torture --build ${PROJECT_BINARY_DIR}
                    --every 12)
  set_tests_properties(compiler.torture PROPERTIES TIMEOUT 900)
  add_compiler_test(csmith ${PROJECT_SOURCE_DIR}/scripts/csmith 1 12 ${PROJECT_BINARY_DIR})
endif()
