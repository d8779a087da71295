# Gives `target` the header "embedded/<file's name>.h", with the file's text as the string_view
# `paag::<constant>`.
function(paag_embed_text target constant path)
  cmake_path(ABSOLUTE_PATH path)
  cmake_path(GET path FILENAME name)
  file(READ ${path} text)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.h @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace paag {
inline constexpr std::string_view @constant@ = R"embedded(@text@)embedded";
}
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  target_sources(${target} PRIVATE ${path})
endfunction()
