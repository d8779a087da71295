add_executable(sim_tests
  engines_test.cpp
  harness.cpp
  network_timing_test.cpp
  partition_timing_test.cpp
  policy_test.cpp
  program_test.cpp
  semantics_test.cpp
  settings_test.cpp
  streak_test.cpp
  timing_test.cpp
  translation_test.cpp)
target_compile_definitions(sim_tests PRIVATE PAAG_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sim_tests PRIVATE paag_device paag_mc paag_linker paag_random_programs
                                        GTest::gtest_main GTest::gmock)
gtest_discover_tests(sim_tests TEST_PREFIX sim. NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                     PROPERTIES TIMEOUT 300)
