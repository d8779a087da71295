# The parts of a release that belong to no one target, and the Debian package.

include(CMakePackageConfigHelpers)

foreach(folder include share sysroot)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder} DESTINATION ${PAAG_HOME} OPTIONAL)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/openvx-device DESTINATION ${PAAG_HOME}/lib)
paag_install_link(include VX)
paag_install_link(include paag)

install(FILES README.md CHANGELOG.md DESTINATION share/doc/paag)
install(DIRECTORY docs examples DESTINATION share/doc/paag PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY kernels/workloads DESTINATION share/doc/paag/kernels FILES_MATCHING PATTERN README.md)

set(version_file ${PROJECT_BINARY_DIR}/release/paag-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY SameMinorVersion)
install(EXPORT paag NAMESPACE paag:: FILE paag-config.cmake DESTINATION lib/cmake/paag)
install(FILES ${version_file} DESTINATION lib/cmake/paag)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The PAAG project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "cycle-exact simulator of a polymorphic array GPU")
set(CPACK_PACKAGE_DESCRIPTION "\
A SystemC model of an array whose processing elements run in SIMD or in MIMD,
with its compilers, host libraries and RTL.")
# Installs as into /usr itself, which paag.icd has to name.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# paag-cc reads clang's own headers. paag-cosim builds the RTL as it runs, and the CMake toolchain
# file names llvm-ar.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libclang-common-${LLVM_VERSION_MAJOR}-dev, libllvm${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "verilator, g++, make, llvm-${LLVM_VERSION_MAJOR}, ocl-icd-libopencl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libosmesa6-dev, libsystemc-dev")
include(CPack)
