# The packaged LLVM 19 as the target paag_llvm, and its TableGen as paag_tablegen().

find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)

add_library(paag_llvm INTERFACE)
target_include_directories(paag_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(paag_llvm INTERFACE LLVM)

# libc++'s packages put a cxxabi.h among LLVM's headers. generated/ is searched first, and leads back
# to the host compiler's own.
find_file(PAAG_HOST_CXXABI cxxabi.h REQUIRED PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
          NO_DEFAULT_PATH)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/cxxabi.h
     CONTENT "#include \"${PAAG_HOST_CXXABI}\"\n")

# Adds to `target` the file generated/<output>, made from the TableGen file `source`.
function(paag_tablegen target source output)
  set(generated ${PROJECT_BINARY_DIR}/generated/${output})
  cmake_path(GET generated PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${generated}
    COMMAND llvm-tblgen ${ARGN} -I ${LLVM_INCLUDE_DIRS} -I ${PROJECT_SOURCE_DIR}
            ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${generated} -d ${generated}.d
    DEPENDS ${source}
    DEPFILE ${generated}.d
    COMMENT "Generating ${output}")
  target_sources(${target} PRIVATE ${generated})
endfunction()
