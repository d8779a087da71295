add_executable(mapping_tests mapping_test.cpp)
target_link_libraries(mapping_tests PRIVATE paag_mapping GTest::gtest_main)
gtest_discover_tests(mapping_tests TEST_PREFIX mapping. PROPERTIES TIMEOUT 60)
