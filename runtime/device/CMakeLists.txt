find_package(Boost 1.81 REQUIRED COMPONENTS program_options)
find_library(LEPTONICA lept REQUIRED)

add_library(paag_device STATIC
  bindings.cpp
  console.cpp
  device.cpp
  image.cpp
  options.cpp
  progress.cpp
  report_json.cpp
  report_summary.cpp)
target_link_libraries(paag_device PUBLIC paag_sim PRIVATE paag_llvm Boost::program_options ${LEPTONICA})
