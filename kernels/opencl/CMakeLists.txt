# The built-in functions that paag-clc links: ours, and for the rest libclc's.

set(sysroot ${PROJECT_BINARY_DIR}/sysroot)
find_file(PAAG_LIBCLC nvptx--.bc REQUIRED PATHS /usr/lib/clc)
find_file(PAAG_LIBCLC_LICENCE copyright REQUIRED PATHS /usr/share/doc/libclc-19 NO_DEFAULT_PATH)
configure_file(${PAAG_LIBCLC} ${sysroot}/lib/libclc.bc COPYONLY)
configure_file(${PAAG_LIBCLC_LICENCE} ${sysroot}/licences/libclc.txt COPYONLY)

set(c_files copies.c half.c print.c worker.c)
set(opencl_files mathematics.cl work_items.cl)
list(TRANSFORM c_files REPLACE "c$" bc OUTPUT_VARIABLE bitcode)
list(TRANSFORM c_files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
list(TRANSFORM opencl_files PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set(built_ins ${sysroot}/lib/opencl-built-ins.clbin)
set(worker ${sysroot}/lib/opencl-worker.clbin)
add_custom_command(
  OUTPUT ${built_ins} ${worker}
  BYPRODUCTS ${bitcode}
  COMMAND paag-clc --emit=library --double -g0 -Werror -I${PROJECT_SOURCE_DIR} ${opencl_files}
          -o ${built_ins}
  COMMAND paag-cc -c -emit-llvm -O2 -g0 -Wall -Wextra -Werror -I${PROJECT_SOURCE_DIR} ${c_files}
  COMMAND paag-clc --emit=library ${bitcode} -o ${worker}
  DEPENDS paag-cc paag-clc ${c_files} ${opencl_files} events.h ../abi/opencl.h
  COMMENT "Compiling OpenCL's built-in functions"
  VERBATIM)
add_custom_target(paag_opencl_library ALL DEPENDS ${built_ins} ${worker})
