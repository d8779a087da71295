add_executable(sim_tests
  engines_test.cpp
  harness.cpp)
target_link_libraries(sim_tests PRIVATE paag_device paag_mc paag_linker paag_random_programs
                                        GTest::gtest_main GTest::gmock)
gtest_discover_tests(sim_tests TEST_PREFIX sim. PROPERTIES TIMEOUT 300 DISCOVERY_TIMEOUT 60)
