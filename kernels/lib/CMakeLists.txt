# The sysroot that paag-cc compiles against: headers, and one archive with the whole library.

include(PackagedSources.cmake)

set(sysroot ${PROJECT_BINARY_DIR}/sysroot)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# Headers: ours, and those of newlib's that neither we nor clang replace, nor need a system.
file(GLOB_RECURSE own_headers CONFIGURE_DEPENDS RELATIVE ${here}/include include/*.h)
file(GLOB_RECURSE newlib_headers RELATIVE ${NEWLIB}/libc/include ${NEWLIB}/libc/include/*.h)
list(REMOVE_ITEM newlib_headers ${own_headers} _newlib_version.h
     fenv.h pthread.h stdatomic.h tgmath.h threads.h)
foreach(header ${own_headers})
  configure_file(include/${header} ${sysroot}/include/${header} COPYONLY)
endforeach()
foreach(header ${newlib_headers})
  configure_file(${NEWLIB}/libc/include/${header} ${sysroot}/include/${header} COPYONLY)
endforeach()
string(REGEX MATCH "newlib-(([0-9]+)\\.([0-9]+)\\.([0-9]+))" version ${PAAG_NEWLIB_TARBALL})
file(CONFIGURE OUTPUT ${sysroot}/include/_newlib_version.h CONTENT [[
#define _NEWLIB_VERSION "@CMAKE_MATCH_1@"
#define __NEWLIB__ @CMAKE_MATCH_2@
#define __NEWLIB_MINOR__ @CMAKE_MATCH_3@
#define __NEWLIB_PATCHLEVEL__ @CMAKE_MATCH_4@
]])

# C++: libc++'s headers, each of which names its licence, with our configuration.
find_path(PAAG_LIBCXX_HEADERS __config REQUIRED PATHS ${LLVM_INSTALL_PREFIX}/include/c++/v1
          NO_DEFAULT_PATH)
file(COPY ${PAAG_LIBCXX_HEADERS}/ DESTINATION ${sysroot}/include/c++/v1
     PATTERN __config_site EXCLUDE)
configure_file(cxx/config_site.h ${sysroot}/include/c++/v1/__config_site COPYONLY)

configure_file(toolchain.cmake.in ${sysroot}/paag.cmake @ONLY)

configure_file(${newlib_top}/COPYING.NEWLIB ${sysroot}/licences/newlib.txt COPYONLY)
configure_file(${glibc_top}/COPYING.LIB ${sysroot}/licences/soft-fp-lgpl.txt COPYONLY)
file(READ ${SOFT_FP}/soft-fp.h notice)
string(REGEX REPLACE "\\*/.*" "*/\n" notice "${notice}")
file(CONFIGURE OUTPUT ${sysroot}/licences/soft-fp.txt CONTENT "${notice}" @ONLY)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
list(FILTER headers EXCLUDE REGEX "/blocks/[^/]*$")  # only the workloads include these
list(APPEND headers ${PROJECT_SOURCE_DIR}/kernels/abi/machine.h)
list(APPEND headers ${PROJECT_SOURCE_DIR}/kernels/abi/pipeline.h ${PROJECT_SOURCE_DIR}/kernels/abi/snake.h)
set(objects)

# Compiles the files in one process. With no line tables, a fault here is reported at the user's line.
function(compile_group name)
  cmake_parse_arguments(PARSE_ARGV 1 group "" "" "FILES;FLAGS")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/objects/${name})
  file(MAKE_DIRECTORY ${folder})
  list(TRANSFORM group_FILES REPLACE ".*/(.*)\\.[a-z]+$" ${folder}/\\1.o OUTPUT_VARIABLE outputs)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND paag-cc -c -O2 -g0 -fno-builtin ${group_FLAGS} ${group_FILES}
    DEPENDS paag-cc ${group_FILES} ${headers}
    WORKING_DIRECTORY ${folder}
    COMMENT "Compiling the device library: ${name}"
    VERBATIM)
  set(objects ${objects} ${outputs} PARENT_SCOPE)
endfunction()

# Our own part

foreach(name start launch setjmp)
  add_custom_command(
    OUTPUT ${name}.o
    COMMAND paag-as --no-lines ${here}/system/${name}.s -o ${name}.o
    DEPENDS paag-as system/${name}.s system/frames.inc
    VERBATIM)
  list(APPEND objects ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
endforeach()

set(warnings -Wall $<$<BOOL:${PAAG_WERROR}>:-Werror>)
set(soft_fp_flags -w -I${here}/arithmetic -I${SOFT_FP} -I${glibc_top}/stdlib)
file(GLOB system_files CONFIGURE_DEPENDS system/*.c)
file(GLOB arithmetic_files CONFIGURE_DEPENDS arithmetic/*.c)
file(GLOB cxx_files CONFIGURE_DEPENDS */*.cpp)
compile_group(system FILES ${system_files}
              FLAGS ${warnings} -I${PROJECT_SOURCE_DIR} -isystem ${NEWLIB}/libc)
compile_group(arithmetic FILES ${arithmetic_files} FLAGS ${soft_fp_flags})
compile_group(cxx FILES ${cxx_files} FLAGS ${warnings} -std=c++20 -ffp-contract=off)

# Software double, and the conversions between float and 64-bit integers

set(soft_fp_files adddf3 subdf3 muldf3 divdf3 negdf2 eqdf2 gedf2 ledf2 unorddf2 extendsfdf2
    truncdfsf2 fixdfsi fixdfdi fixsfdi fixunsdfsi fixunsdfdi fixunssfdi floatsidf floatdidf
    floatdisf floatunsidf floatundidf floatundisf)
list(TRANSFORM soft_fp_files REPLACE ".+" ${SOFT_FP}/\\0.c)
compile_group(soft-fp FILES ${soft_fp_files} FLAGS ${soft_fp_flags})

include(Newlib.cmake)

set(archive ${sysroot}/lib/libc.a)
file(MAKE_DIRECTORY ${sysroot}/lib)
list(JOIN objects "\"\n\"" members)
file(CONFIGURE OUTPUT members.txt CONTENT "\"${members}\"\n")
add_custom_command(
  OUTPUT ${archive}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${archive}
  COMMAND llvm-ar qcs ${archive} @members.txt
  DEPENDS ${objects} ${CMAKE_CURRENT_BINARY_DIR}/members.txt
  COMMENT "Archiving the device library"
  VERBATIM)
add_custom_target(paag_sysroot ALL DEPENDS ${archive})
