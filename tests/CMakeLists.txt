find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(random)
add_subdirectory(asm)
add_subdirectory(compiler)
add_subdirectory(libc)
add_subdirectory(sim)
add_subdirectory(rtl)
