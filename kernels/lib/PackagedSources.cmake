# Unpacks newlib and glibc's soft-fp into the build folder. Sets NEWLIB and SOFT_FP to their folders.

# Unpacks the members of a tarball that match the patterns, once, and gives their top folder.
function(paag_unpack result package pattern)
  string(TOUPPER PAAG_${package}_TARBALL setting)
  file(GLOB found ${pattern})
  list(POP_BACK found newest)
  if(NOT EXISTS "${${setting}}")
    set(${setting} "${newest}" CACHE FILEPATH "The source of ${package}" FORCE)
  endif()
  if(NOT EXISTS "${${setting}}")
    message(FATAL_ERROR "No ${pattern}: install ${package}-source, or set ${setting}.")
  endif()

  file(SIZE ${${setting}} size)
  string(MD5 key "${${setting}} ${size} ${ARGN}")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${package})
  if(NOT EXISTS ${folder}/.${key})
    message(STATUS "Unpacking ${${setting}}")
    file(REMOVE_RECURSE ${folder})
    file(ARCHIVE_EXTRACT INPUT ${${setting}} DESTINATION ${folder} PATTERNS ${ARGN})
    file(TOUCH ${folder}/.${key})
  endif()
  file(GLOB top ${folder}/${package}*)
  set(${result} ${top} PARENT_SCOPE)
endfunction()

paag_unpack(newlib_top newlib /usr/src/newlib/newlib-*.tar.xz
  */COPYING.NEWLIB */newlib/libc */newlib/libm/common */newlib/libm/complex */newlib/libm/math)
paag_unpack(glibc_top glibc /usr/src/glibc/glibc-*.tar.xz
  */COPYING.LIB glibc*/soft-fp */stdlib/longlong.h)
set(NEWLIB ${newlib_top}/newlib)
set(SOFT_FP ${glibc_top}/soft-fp)
