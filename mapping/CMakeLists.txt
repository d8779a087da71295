add_library(paag_mapping STATIC cut.cpp mapping.cpp report.cpp)
target_link_libraries(paag_mapping PUBLIC paag_support)
