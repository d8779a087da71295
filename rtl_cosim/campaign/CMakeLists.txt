add_library(paag_campaign STATIC coverage.cpp shrink.cpp situations.cpp)
paag_unity(paag_campaign)
target_link_libraries(paag_campaign PUBLIC paag_cosim)
