include(DeviceProgram)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} include/VX/*.h)
foreach(header ${headers})
  configure_file(${header} ${PROJECT_BINARY_DIR}/${header} COPYONLY)
endforeach()

# Exports the API's functions, and nothing else.
function(paag_openvx_library name)
  add_library(${name} SHARED ${ARGN})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET default LINK_DEPENDS ${exports})
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)  # the simulator takes the time
  target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_options(${name} PRIVATE LINKER:--version-script=${exports},--no-undefined)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp builtins/*.cpp mapper/*.cpp)
paag_openvx_library(openvx ${sources})
paag_unity(openvx)
target_link_libraries(openvx PRIVATE paag_device paag_llvm paag_mapping ${CMAKE_DL_LIBS})

set(device ${PROJECT_SOURCE_DIR}/kernels/openvx)
file(GLOB device_sources CONFIGURE_DEPENDS ${device}/*.cpp ${device}/driver/*.cpp)
set(objects ${device_sources})
list(TRANSFORM objects REPLACE ".*/(.*)" ${CMAKE_CURRENT_BINARY_DIR}/openvx_objects/\\1.o)

# More copies of the row functions, for mapper/code_choice.h. Each order shifts them differently.
set(originals ${objects})
list(FILTER originals EXCLUDE REGEX "/(main|rows)\\.cpp\\.o$")
set(copies)
foreach(copy 1 2 3)
  list(REVERSE originals)
  foreach(original ${originals})
    add_custom_command(
      OUTPUT ${original}.${copy}.o
      COMMAND llvm-objcopy --wildcard --localize-symbol=* ${original} ${original}.${copy}.o
      DEPENDS ${original}
      VERBATIM)
    list(APPEND copies ${original}.${copy}.o)
  endforeach()
endforeach()
paag_device_program(openvx openvx SOURCES ${device_sources} OBJECTS ${copies} FLAGS -std=c++20)

# For applications that link row functions of their own into the program.
list(APPEND objects ${copies})
set(installed ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/openvx-device)
add_custom_command(TARGET openvx POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${installed}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${installed}
  COMMAND ${CMAKE_COMMAND} -E copy ${objects} ${PROJECT_SOURCE_DIR}/kernels/abi/openvx.h ${installed}
  VERBATIM)

file(GLOB vxu_sources CONFIGURE_DEPENDS vxu/*.cpp)
paag_openvx_library(vxu ${vxu_sources})
target_link_libraries(vxu PUBLIC openvx)

paag_install(openvx "OpenVX on the PAAG array")
paag_install(vxu "OpenVX's immediate functions on the PAAG array" REQUIRES paag-openvx)
