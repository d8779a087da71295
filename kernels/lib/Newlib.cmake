# Which of newlib's files the library has. Those left out need an operating system, serve another
# configuration, or have a replacement in system/ or arithmetic/.

# Its mathematics counts on each operation being rounded as written.
set(newlib_flags -w -std=gnu11 -ffp-contract=off -fno-strict-aliasing -D_COMPILING_NEWLIB
    -DHAVE_RENAME -DNO_EXEC -Wno-implicit-function-declaration -Wno-implicit-int
    -I${NEWLIB}/libm/common)

# Compiles the C files of newlib's folders whose names match ONLY, but not EXCEPT.
function(compile_newlib name)
  cmake_parse_arguments(PARSE_ARGV 1 group "" "" "FOLDERS;ONLY;EXCEPT")
  list(GET group_FOLDERS 0 local_headers)
  list(TRANSFORM group_FOLDERS REPLACE ".+" ${NEWLIB}/\\0/*.c)
  file(GLOB files ${group_FOLDERS})
  list(JOIN group_ONLY | only)
  list(JOIN group_EXCEPT | except)
  if(only)
    list(FILTER files INCLUDE REGEX "/(${only})\\.c$")
  endif()
  if(except)
    list(FILTER files EXCLUDE REGEX "/(${except})\\.c$")
  endif()
  compile_group(${name} FILES ${files} FLAGS -I${NEWLIB}/${local_headers} ${newlib_flags})
  set(objects ${objects} PARENT_SCOPE)
endfunction()

compile_newlib(stdio FOLDERS libc/stdio EXCEPT "nano-[a-z_]*" mktemp)
compile_newlib(stdlib FOLDERS libc/stdlib
  EXCEPT aligned_alloc "arc4random[a-z_]*" mallocr nano-mallocr mprec dtoastub ldtoa rpmatch
         strtodg strtorx)
compile_newlib(text FOLDERS libc/string libc/ctype libc/locale EXCEPT memcpy)
compile_newlib(services FOLDERS libc/time libc/errno libc/signal)
compile_newlib(parts FOLDERS libc/misc libc/reent libc/search libc/syscalls
  ONLY ffs signgam bsearch qsort qsort_r "t(delete|destroy|find|search|walk)"
       "sys(close|fstat|getpid|gettod|kill|lseek|open|read|stat|times|unlink|write)")
compile_newlib(math FOLDERS libm/math EXCEPT "[ew]f_sqrt" "sf_(ceil|fabs|floor)")
compile_newlib(math-c99 FOLDERS libm/common libm/complex
  EXCEPT s_fma "sf_(copysign|fma|fmax|fmin|nearbyint|rint|trunc)")

# newlib compiles some files several times, with macros that choose what they define.
set(variants)
function(add_variant name source)
  list(TRANSFORM ARGN REPLACE ".+" "#define \\0\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" lines)
  set(variant ${CMAKE_CURRENT_BINARY_DIR}/variants/${name}.c)
  file(CONFIGURE OUTPUT ${variant} CONTENT "${lines}#include \"${NEWLIB}/libc/${source}.c\"\n")
  set(variants ${variants} ${variant} PARENT_SCOPE)
endfunction()

foreach(name vfprintf vfscanf vfwprintf vfwscanf)
  add_variant(${name}_string stdio/${name} STRING_ONLY)
  add_variant(${name}_integer stdio/${name} INTEGER_ONLY)
  add_variant(${name}_string_integer stdio/${name} STRING_ONLY INTEGER_ONLY)
endforeach()
add_variant(mprec stdlib/mprec "_calloc_r __paag_calloc_for_good")
# The heap never shrinks.
add_variant(mallocr stdlib/mallocr INTERNAL_NEWLIB "DEFAULT_TRIM_THRESHOLD (~0UL)" DEFINE_MALLOC
  DEFINE_FREE DEFINE_REALLOC DEFINE_MEMALIGN DEFINE_VALLOC DEFINE_PVALLOC DEFINE_MALLINFO
  DEFINE_MALLOC_STATS DEFINE_MALLOC_USABLE_SIZE DEFINE_MALLOPT)
compile_group(variants FILES ${variants} FLAGS ${newlib_flags})
