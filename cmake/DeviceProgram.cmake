# Compiles SOURCES with paag-cc, links them and any OBJECTS, and embeds the executable in `target`,
# which reaches it through `std::string_view paag::<name>_elf()`, declared in "<name>_elf.h".
function(paag_device_program target name)
  cmake_parse_arguments(PARSE_ARGV 2 program "" "" "SOURCES;FLAGS;OBJECTS")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name}_objects)
  file(MAKE_DIRECTORY ${folder})
  set(objects)
  foreach(source ${program_SOURCES})
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file)
    set(object ${folder}/${file}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND paag-cc -c -O2 -Wall -Wextra $<$<BOOL:${PAAG_WERROR}>:-Werror> ${program_FLAGS}
              -I${PROJECT_SOURCE_DIR} -MD -MF ${object}.d ${source} -o ${object}
      DEPENDS paag-cc ${source}
      DEPFILE ${object}.d
      COMMENT "Compiling ${file} for the array"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  list(APPEND objects ${program_OBJECTS})
  set(elf ${CMAKE_CURRENT_BINARY_DIR}/${name}.elf)
  add_custom_command(
    OUTPUT ${elf}
    COMMAND paag-cc ${objects} -o ${elf}
    DEPENDS paag-cc ${objects} paag_sysroot ${PROJECT_BINARY_DIR}/sysroot/lib/libc.a
    VERBATIM)

  set(stem ${PROJECT_BINARY_DIR}/generated/${name}_elf)
  file(CONFIGURE OUTPUT ${stem}.h @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace paag {
std::string_view @name@_elf();
}
]])
  file(CONFIGURE OUTPUT ${stem}.cpp @ONLY CONTENT [[
#include "@name@_elf.h"
asm(".pushsection .rodata\n@name@_begin: .incbin \"@elf@\"\n@name@_end:\n.popsection");
extern "C" __attribute__((visibility("hidden"))) const char @name@_begin[], @name@_end[];
std::string_view paag::@name@_elf() { return {@name@_begin, @name@_end}; }
]])
  set_source_files_properties(${stem}.cpp PROPERTIES OBJECT_DEPENDS ${elf}
                              SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${stem}.cpp ${elf})
endfunction()
