find_package(Boost 1.81 REQUIRED COMPONENTS program_options)

add_library(paag_trials STATIC trials.cpp)
target_link_libraries(paag_trials PUBLIC paag_campaign paag_random_programs paag_mc paag_linker)
target_compile_definitions(paag_trials PRIVATE PAAG_MACHINES="${PROJECT_SOURCE_DIR}/tests/rtl")

add_executable(paag-campaign campaign.cpp)
target_link_libraries(paag-campaign PRIVATE paag_trials paag_llvm Boost::program_options)

add_executable(checker_test depth_test.cpp parts_test.cpp values_test.cpp)
paag_unity(checker_test)
target_link_libraries(checker_test PRIVATE paag_trials paag_synthesis GTest::gmock_main)
set_target_properties(checker_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
gtest_discover_tests(checker_test TEST_PREFIX rtl. PROPERTIES TIMEOUT 60 DISCOVERY_TIMEOUT 60)

add_executable(paag-planted-faults planted_faults.cpp)
target_link_libraries(paag-planted-faults PRIVATE paag_trials GTest::gtest_main)

# A part of what docs/verification.md runs in full.
add_test(NAME rtl.planted_faults COMMAND paag-planted-faults
         --gtest_filter=*AllFit*:*SarFillsWithZeros:*ScoreboardRunsDuringFetch)
add_test(NAME rtl.campaign.coverage COMMAND paag-campaign --programs 150 --machine tight
         ${CMAKE_CURRENT_BINARY_DIR}/coverage)
add_test(NAME rtl.campaign.machines COMMAND paag-campaign --first 150 --programs 150 --allow-holes
         --machine 1x1 --machine 2x3 --machine clusters --machine odd ${CMAKE_CURRENT_BINARY_DIR}/results)
set_tests_properties(rtl.planted_faults rtl.campaign.coverage rtl.campaign.machines PROPERTIES TIMEOUT 1200)
