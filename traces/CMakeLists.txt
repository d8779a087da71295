include(EmbedText)
add_subdirectory(energy)
add_subdirectory(page)

add_library(paag_traces STATIC race_checker.cpp race_report.cpp)
target_link_libraries(paag_traces PUBLIC paag_sim paag_energy paag_page)
