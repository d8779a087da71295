find_package(Boost 1.81 REQUIRED COMPONENTS program_options)
find_library(MAGICK GraphicsMagick REQUIRED)
find_path(MAGICK_HEADERS magick/api.h PATH_SUFFIXES GraphicsMagick REQUIRED)

add_library(paag_device STATIC
  bindings.cpp
  console.cpp
  device.cpp
  image.cpp
  options.cpp
  progress.cpp
  report_json.cpp
  report_summary.cpp
  session.cpp)
target_include_directories(paag_device SYSTEM PRIVATE ${MAGICK_HEADERS})
target_link_libraries(paag_device PUBLIC paag_traces PRIVATE paag_llvm Boost::program_options ${MAGICK})
