include(DeviceProgram)
find_package(glm REQUIRED)
find_path(OSMESA_HEADERS GL/osmesa.h REQUIRED)

add_library(paag_opengl OBJECT
  api/frame.cpp
  api/left_out.cpp
  api/lighting.cpp
  api/lists.cpp
  api/osmesa.cpp
  api/queries.cpp
  api/switches.cpp
  api/textures.cpp
  api/transform.cpp
  api/vertices.cpp
  canvas.cpp
  chains.cpp
  context.cpp
  draw_state.cpp
  pixels.cpp
  renderer.cpp)
paag_unity(paag_opengl)
target_link_libraries(paag_opengl PUBLIC paag_device PRIVATE paag_mapping paag_llvm glm::glm ${CMAKE_DL_LIBS})
target_compile_options(paag_opengl PRIVATE $<$<CONFIG:Release>:-O1>)  # the simulator takes the time

# exports.map hides all but the entry points.
set_target_properties(paag_opengl PROPERTIES CXX_VISIBILITY_PRESET default)

# The stages of one phase follow each other, so that they meet least in the instruction cache.
set(stages main transform light assemble clip pool bins set_up raster shade merge tile worker)
list(TRANSFORM stages REPLACE ".+" ${PROJECT_SOURCE_DIR}/kernels/render/\\0.cpp)
# Products are fused only where the source says so, and conditions are joined without branches.
paag_device_program(paag_opengl render SOURCES ${stages}
                    FLAGS -std=c++20 -ffp-contract=off -Wno-bitwise-instead-of-logical)

add_library(paag-gl SHARED)
target_link_libraries(paag-gl PRIVATE paag_opengl)
target_link_options(paag-gl PRIVATE LINKER:-Bsymbolic LINKER:--no-undefined
                    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
paag_install(paag-gl "OpenGL 1.1 and OSMesa on the PAAG array")
