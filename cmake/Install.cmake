# What `cmake --install` and the Debian package hold. The build's bin/, lib/, include/, share/ and
# sysroot/ keep their places under lib/paag, so that they find each other in the same way. Links
# lead there from the prefix's own bin/, lib/ and include/.

set(PAAG_HOME lib/paag)

function(paag_install_link folder name)
  set(link ${PROJECT_BINARY_DIR}/release/links/${folder}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/release/links/${folder})
  file(CREATE_LINK ../${PAAG_HOME}/${folder}/${name} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION ${folder})
endfunction()

function(paag_install_manual_page program summary)
  set(page ${PROJECT_BINARY_DIR}/release/${program}.1)
  set(script ${PROJECT_SOURCE_DIR}/cmake/manual-page.sh)
  add_custom_command(
    OUTPUT ${page}.gz
    COMMAND ${script} $<TARGET_FILE:${program}> ${summary} ${page}
    DEPENDS ${program} ${script}
    VERBATIM)
  add_custom_target(${program}-manual ALL DEPENDS ${page}.gz)
  install(FILES ${page}.gz DESTINATION share/man/man1)
endfunction()

function(paag_install_pkg_config library name summary requires)
  set(file ${PROJECT_BINARY_DIR}/release/paag-${name}.pc)
  set(definitions "$<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>")
  file(GENERATE OUTPUT ${file} CONTENT "\
prefix=\${pcfiledir}/../..
libdir=\${prefix}/${PAAG_HOME}/lib
includedir=\${prefix}/${PAAG_HOME}/include

Name: paag-${name}
Description: ${summary}
Version: ${PROJECT_VERSION}
Requires: ${requires}
Cflags: -I\${includedir}$<$<BOOL:${definitions}>: -D$<JOIN:${definitions}, -D>>
Libs: -L\${libdir} -Wl,-rpath,\${libdir} -l${library}
")
  install(FILES ${file} DESTINATION lib/pkgconfig)
endfunction()

# Installs a program with its manual page, or a shared library with its pkg-config file, which
# REQUIRES other packages. find_package(paag) gives either as paag::<its name, less "paag-">.
function(paag_install target summary)
  cmake_parse_arguments(PARSE_ARGV 2 package "" "REQUIRES" "")
  string(REGEX REPLACE "^paag-" "" name ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} INSTALL_RPATH $ORIGIN/../lib
                        INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} EXPORT paag RUNTIME DESTINATION ${PAAG_HOME}/bin
          LIBRARY DESTINATION ${PAAG_HOME}/lib INCLUDES DESTINATION ${PAAG_HOME}/include)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE)
    paag_install_link(bin ${target})
    paag_install_manual_page(${target} ${summary})
  else()
    paag_install_link(lib lib${target}.so)
    paag_install_pkg_config(${target} ${name} ${summary} "${package_REQUIRES}")
  endif()
endfunction()

# Applications do not link it: the ICD loader finds it by the whole path in paag.icd.
function(paag_install_opencl_driver target)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} DESTINATION ${PAAG_HOME}/lib)
  set(icd ${PROJECT_BINARY_DIR}/release/paag.icd)
  install(CODE "
    cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX NORMALIZE OUTPUT_VARIABLE prefix)
    file(WRITE \"${icd}\" \"\${prefix}/${PAAG_HOME}/lib/$<TARGET_FILE_NAME:${target}>\\n\")
    file(INSTALL \"${icd}\" DESTINATION \"\${prefix}/${PAAG_HOME}/lib\")")
endfunction()
