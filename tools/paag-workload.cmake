# What the workloads' host files call.
add_library(paag_workload_host STATIC
  paag-workload/folders.cpp
  paag-workload/lines.cpp
  paag-workload/meshes.cpp
  paag-workload/pictures.cpp
  paag-workload/request.cpp
  paag-workload/samples.cpp
  paag-workload/tables.cpp
  paag-workload/workload.cpp)
target_link_libraries(paag_workload_host PUBLIC paag_device PRIVATE paag_viewer paag_llvm)
target_compile_options(paag_workload_host PRIVATE -ffp-contract=off)
set_target_properties(paag_workload_host PROPERTIES UNITY_BUILD ON)

# Rasters and signals.
find_package(TIFF REQUIRED)
find_library(TIFF_STREAMS tiffxx REQUIRED)
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
target_sources(paag_workload_host PRIVATE
  paag-workload/opencv.cpp
  paag-workload/rasters.cpp
  paag-workload/signals.cpp)
target_include_directories(paag_workload_host SYSTEM PRIVATE ${OPENCV_HEADERS})
target_link_libraries(paag_workload_host PRIVATE
  TIFF::TIFF ${TIFF_STREAMS} ${OPENCV_IMGPROC} ${OPENCV_CORE})

add_executable(paag-workload paag-workload.cpp paag-workload/device_run.cpp)
target_link_libraries(paag-workload PRIVATE paag_workloads paag_cosim paag_run_tool paag_llvm)
set_target_properties(paag-workload PROPERTIES UNITY_BUILD ON)
paag_install(paag-workload "run a self-checking workload on the PAAG array")
