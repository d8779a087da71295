# Debian ships OpenCV's CMake package only with all of its modules.
find_path(OPENCV_HEADERS opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)

add_executable(openvx_kernel_tests features_test.cpp images_test.cpp tensors_test.cpp)
paag_unity(openvx_kernel_tests)
target_include_directories(openvx_kernel_tests SYSTEM PRIVATE ${OPENCV_HEADERS})
target_link_libraries(openvx_kernel_tests PRIVATE openvx opencv_core opencv_imgproc GTest::gtest_main)

foreach(options "simd --pes 2x3" "mimd --pes 5x2" "mimd --pes 1x1")
  string(REPLACE " --pes " "." name ${options})
  add_test(NAME openvx.kernels.${name} COMMAND openvx_kernel_tests --gtest_brief=1)
  set_tests_properties(openvx.kernels.${name} PROPERTIES TIMEOUT 300
                       ENVIRONMENT "PAAG_OPTIONS=--mode=${options}")
endforeach()
