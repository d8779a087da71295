add_library(vx_photo STATIC graphs.c photo.c)
target_include_directories(vx_photo SYSTEM PRIVATE ${MAGICK_HEADERS})
target_link_libraries(vx_photo PUBLIC vxu PRIVATE ${MAGICK})

foreach(example edges frame mappings pyramid track)
  add_executable(vx-${example} ${example}.c)
  target_link_libraries(vx-${example} PRIVATE vx_photo)
endforeach()
