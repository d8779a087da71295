find_package(tomlplusplus REQUIRED)

add_library(paag_config STATIC settings.cpp settings_file.cpp)
target_link_libraries(paag_config PUBLIC paag_support PRIVATE tomlplusplus::tomlplusplus)
