find_package(tomlplusplus REQUIRED)

add_library(paag_energy STATIC components.cpp estimate.cpp technology.cpp)
set_target_properties(paag_energy PROPERTIES UNITY_BUILD ON)
paag_embed_text(paag_energy kSynthesisCounts ${PROJECT_SOURCE_DIR}/rtl_cosim/synthesis/counts.csv)
target_link_libraries(paag_energy PUBLIC paag_config paag_isa PRIVATE paag_llvm tomlplusplus::tomlplusplus)
